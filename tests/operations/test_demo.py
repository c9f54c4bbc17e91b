import re
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

import pytest

from portal.corpus.models import Page, Reach, Standing
from portal.extraction.documents import extract
from portal.extraction.listings import read_listing
from portal.frontier.models import Site
from portal.operations.demo.server import DemoWeb, demo_pages
from tests.support.corpus import add_pages

SPAM = re.compile(r"//(serrurier|top-deals|lucky-casino|\w+-tips|bargains)\.")


@pytest.fixture(scope="module")
def web():
    with DemoWeb() as served:
        yield served


def get(url):
    parts = urlsplit(url)
    connection = HTTPConnection("127.0.0.1", parts.port)
    connection.request("GET", parts.path, headers={"Host": parts.netloc})
    response = connection.getresponse()
    headers = {name.lower(): value for name, value in response.getheaders()}
    body = response.read()
    connection.close()
    return response.status, headers, body


def test_links_lead_to_every_page_but_none_to_the_unlinked_site(web):
    seen, waiting = set(web.start_urls), list(web.start_urls)
    while waiting:
        url = waiting.pop()
        status, headers, body = get(url)
        if status == 301:
            links = {urljoin(url, headers["location"])}
        else:
            assert status == 200, url
            links = {link.url for link in extract(url, body, headers).links}
        assert all(urlsplit(link).netloc.endswith(f".localhost:{web.port}") for link in links)
        if not SPAM.search(url):
            assert not any(map(SPAM.search, links))
            waiting += links - seen
            seen |= links
    assert {url for url in demo_pages(web.port) if not SPAM.search(url)} <= seen
    assert not any(url.startswith(web.unlinked_url) for url in seen)
    assert get(web.unlinked_url)[0] == 200


def test_the_first_site_has_what_a_crawler_looks_for(web):
    root = f"http://wildcats.localhost:{web.port}"
    assert b"Disallow: /drafts/" in get(f"{root}/robots.txt")[2]
    for url in (f"{root}/sitemap.xml", f"{root}/feed.xml"):
        _, headers, body = get(url)
        listed = [entry.url for entry in read_listing(url, body, headers).pages]
        assert f"{root}/jaguar" in listed
        assert f"{root}/drafts/margay" not in listed
    _, headers, body = get(f"{root}/fact-sheet.pdf")
    sheet = extract(f"{root}/fact-sheet.pdf", body, headers)
    assert (sheet.filetype, sheet.title) == ("pdf", "Jaguar fact sheet")
    assert "Near Threatened" in sheet.text


def test_an_unknown_site_or_page_is_not_found(web):
    assert get(f"http://nowhere.localhost:{web.port}/")[0] == 404
    assert get(f"{web.start_urls[0]}nothing")[0] == 404


@pytest.mark.django_db
def test_the_mirror_is_folded_and_the_spam_alone_is_flagged():
    pages = demo_pages()
    add_pages(pages)
    mirrors = Site.objects.exclude(mirror_of=None).values_list("host", "mirror_of__host")
    assert list(mirrors) == [("motors-mirror.localhost", "motors.localhost")]
    hidden = set(Page.objects.exclude(reach=Reach.EVERYWHERE).values_list("address", flat=True))
    assert hidden == {url for url in pages if re.search(r"motors-mirror.*/.", url)}

    flagged = set(Page.objects.filter(standing=Standing.FLAGGED).values_list("address", flat=True))
    innocent_homes = {"http://bargains.localhost:8001/", "http://serrurier.localhost:8001/"}
    assert flagged - innocent_homes == set(filter(SPAM.search, pages)) - innocent_homes
