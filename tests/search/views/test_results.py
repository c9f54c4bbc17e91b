from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.index.engine import EngineUnavailableError
from portal.search import service
from tests.support.corpus import add_pages, add_texts
from tests.support.mercury import TOTAL


def test_a_result_has_its_title_address_marked_snippet_and_crawl_date(visit, client):
    crawled = datetime(2026, 8, 3, 10, 30, tzinfo=UTC)
    add_texts([("https://a.example/café", "Otters", "The otter swims.")], fetched_at=crawled)
    page = visit("/search", q="otter")
    assert page.total == 1
    assert page.urls == ["https://a.example/caf%C3%A9"]
    assert page.texts(".result-title a") == ["Otters"]
    assert page.texts("cite") == ["a.example/café"]
    assert page.texts(".snippet mark") == ["otter"]
    assert page.tree.css_first("time").attrs["datetime"] == "2026-08-03T10:30:00Z"
    assert page.texts("time") == ["3 August 2026"]

    client.cookies["language"] = "fr"
    assert visit("/search", q="otter").texts("time") == ["3 août 2026"]


def test_a_heading_is_set_apart_from_its_paragraph_and_the_words_stay_as_written(visit, client):
    add_texts([("https://a.example/", "", "Sea otters\nThey float & eat\nurchins.\nAll day.")])
    written = "Sea otters They float & eat urchins. All day."
    page = visit("/search", q="otter")
    assert page.texts(".snippet") == [written]
    assert [node.next.text()[:4] for node in page.tree.css(".snippet .break")] == ["They"]
    assert client.get("/api/search?q=otter").json()["results"][0]["snippet"] == written


def test_a_title_has_its_own_language_and_direction(visit):
    add_pages({"https://a.example/": '<html lang="ar"><title>مرحبا!</title><p>مرحبا بالعالم'})
    link = visit("/search", q="مرحبا").tree.css_first(".result-title a")
    assert (link.attrs["lang"], link.attrs["dir"]) == ("ar", "auto")


def test_crawled_text_and_the_query_stay_text(visit):
    markup = "\"'><img src=x onerror=alert(1)> otter </title></textarea><script>x</script>"
    add_texts([("https://a.example/", markup, markup)])
    for path in "/search", "/why", "/cached", "/addresses", "/advanced":
        page = visit(path, q=markup, url="https://a.example/")
        assert page.response.status_code == 200
        assert not page.tree.css("img, script:not([src]), [onerror]")
    assert visit("/search", q="otter").texts(".result-title a") == [markup]


def test_paging_shows_each_result_once(mercury):
    urls = mercury.every_url()
    assert len(urls) == len(set(urls)) == mercury.total == TOTAL
    assert mercury.follow(".pagination a", "3").urls == urls[20:30]


def test_a_page_number_out_of_range_gives_the_nearest_page(mercury, visit):
    for number, nearest in ("-1", "1"), ("abc", "1"), ("0", "1"), ("٣", "1"), (10**30, "6"):
        page = visit("/search", q="mercury", page=number)
        assert page.texts(".pagination [aria-current]") == [nearest]


def test_an_empty_index_says_how_to_fill_it(visit):
    for page in visit("/"), visit("/search", q="otter"):
        assert "./run crawl" in page.text


def test_a_search_that_finds_nothing_says_what_to_try(mercury, visit):
    page = visit("/search", q="thermometre")
    assert "Check the spelling" in page.text
    assert page.follow(".suggestion a", "thermometer").total == 12


def test_an_empty_query_leads_home(visit):
    assert visit("/search", q="  ").response.redirect_chain == [("/", 302)]


def test_a_partial_match_names_the_words_that_it_lacks(visit):
    add_texts([("https://a.example/", "Otters", "The otter swims in the river.")])
    assert visit("/search", q="otter river bicycle").texts(".missing s") == ["bicycle"]


def test_a_query_over_the_limit_is_kept_in_the_box_with_a_message(visit):
    query = "word " * 65
    page = visit("/search", q=query)
    assert page.response.status_code == 400
    assert "64 words" in page.text
    assert page.tree.css_first("#q").attrs["value"] == query


def test_more_from_this_site_searches_that_site(mercury):
    page = mercury.follow(".result-tools a", "More from this site")
    assert len({url.split("/")[2] for url in page.every_url()}) == 1


def test_only_files_have_a_badge(visit):
    add_pages({"https://a.example/": "<p>An otter in a page."})
    add_pages({"https://a.example/n": "Otter notes."}, headers={"content-type": "text/plain"})
    assert visit("/search", q="otter").texts(".result .badge") == ["TXT"]


def test_a_search_sets_no_cookie_writes_nothing_and_asks_little(mercury, visit):
    with CaptureQueriesContext(connection) as few:
        page = visit("/search", q="mercury")
    statements = [query["sql"].split()[0] for query in few]
    assert not page.response.cookies
    assert not page.response.wsgi_request.session.accessed
    assert set(statements) == {"SELECT"}
    with CaptureQueriesContext(connection) as many:
        visit("/search", q="mercury", per_page=100)
    assert len(many) <= len(statements) <= 8


def test_a_partial_answer_is_marked_as_such(mercury, visit, client, monkeypatch):
    search = service.search
    monkeypatch.setattr(service, "search", lambda request: replace(search(request), partial=True))
    assert "some results may be missing" not in mercury.text
    assert "some results may be missing" in visit("/search", q="mercury").text
    assert client.get("/api/search?q=mercury").json()["partial"] is True


@pytest.mark.parametrize("path", ["/search", "/feed", "/api/search"])
def test_an_engine_that_is_down_gives_503(visit, monkeypatch, path):
    def refuse(request):
        raise EngineUnavailableError

    monkeypatch.setattr(service, "search", refuse)
    response = visit(path, q="otter").response
    assert (response.status_code, response["Retry-After"]) == (503, "10")
    assert "Try again" in response.text
