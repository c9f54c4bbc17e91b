import pytest
from django.test import Client

from portal.frontier.models import Site, Url
from portal.webmasters.indexnow import keys
from tests.support.servers import Reply, redirect
from tests.support.webmasters import INNER, crawled, first_in_line

pytestmark = pytest.mark.django_db
KEY = "0123-Abcdef"


@pytest.fixture
def site(public_site):
    public_site.pages[f"/{KEY}.txt"] = f"\ufeff{KEY}\r\n"
    crawled(public_site.url())
    return public_site


def ping(url, key=KEY, **parameters):
    return Client().get("/indexnow", {"url": url, "key": key, **parameters})


def post(urls, **fields):
    body = {"host": "ann.example", "key": KEY, "urlList": urls} | fields
    return Client(enforce_csrf_checks=True).post("/indexnow", body, "application/json")


def test_one_url_by_get_and_many_by_post_with_the_key_fetched_once(site):
    urls = [site.url("/a?b=1&c=2"), site.url("/b"), site.url("/c").replace("http:", "https:")]
    assert [ping(urls[0]).status_code, post(urls[1:]).status_code] == [200, 200]
    assert first_in_line() == set(urls)
    assert site.paths == [f"/{KEY}.txt"]


def test_the_public_proof_of_ownership_is_no_key(site):
    site.pages["/boreal-verification.txt"] = f"{KEY}\n"
    location = site.url("/boreal-verification.txt")
    assert ping(site.url("/a"), keyLocation=location).status_code == 403
    assert first_in_line() == set()


def test_the_protocols_ten_thousand_urls_are_taken_and_then_no_more_that_day(site):
    urls = [site.url(f"/{n}") for n in range(10_001)]
    assert post(urls).status_code == 400
    assert post(urls[1:]).status_code == 200
    assert Url.objects.count() == 10_000
    refused = ping(urls[0])
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b"\xff", b'{"host": 1, "key": 2, "urlList": [3]}', b"[" * 100_000]
)
def test_a_malformed_body_gets_400(client, body):
    assert client.post("/indexnow", body, "application/json").status_code == 400


def test_missing_parts_get_400_and_mismatched_ones_422_with_nothing_fetched(site):
    url = site.url("/a")
    malformed = [ping(""), ping("/a"), ping(url, ""), post([]), post(url), post([url], host="")]
    assert {response.status_code for response in malformed} == {400}
    mismatched = [
        *(ping(url, key) for key in ("short", "x" * 129, "../../secret", f"{KEY}\n")),
        post([url], host="bob.example"),
        post([url, "http://bob.example/"]),
        ping(url, keyLocation=f"http://bob.example/{KEY}.txt"),
    ]
    assert {response.status_code for response in mismatched} == {422}
    assert (site.connections, first_in_line()) == (0, set())


@pytest.mark.parametrize(
    "reply", [Reply(KEY, 404), "another-key", f"/{KEY}.txt was not found", redirect("/bob/k.txt")]
)
def test_a_key_that_is_not_in_its_file_gets_403(site, reply):
    site.pages |= {f"/{KEY}.txt": reply, "/bob/k.txt": KEY}
    assert ping(site.url("/a")).status_code == 403
    assert first_in_line() == set()


def test_a_key_in_a_folder_speaks_for_that_folder_alone(site):
    site.pages = {"*": KEY}
    location = site.url("/bob/key.txt")
    assert ping(site.url("/bob/a"), keyLocation=location).status_code == 200
    for path in ("/", "/bobby/a", "/bob/../cy/a"):
        assert ping(site.url(path), keyLocation=location).status_code == 422
    for disguised in ("/bob%2fkey.txt", "/get?file=bob-key.txt"):
        assert ping(site.url("/"), keyLocation=site.url(disguised)).status_code == 422
    assert first_in_line() == {site.url("/bob/a")}


def test_a_key_at_an_address_that_is_not_allowed_causes_no_connection(site, serve):
    inner = serve({"*": KEY}, address=INNER)
    site.pages[f"/{KEY}.txt"] = redirect(inner.url(f"/{KEY}.txt"))
    refused = ping(inner.url())
    assert (refused.status_code, ping(site.url()).status_code) == (403, 403)
    assert b"BOREAL_ALLOW_NETWORKS" in refused.content
    assert inner.connections == 0


def test_a_new_site_waits_for_approval_with_202(public_site):
    public_site.pages[f"/{KEY}.txt"] = KEY
    assert ping(public_site.url("/blog/a")).status_code == 202
    assert list(Site.objects.values_list("start_url", "status")) == [(public_site.url(), "pending")]


def test_a_closed_portal_and_a_banned_site_get_403_with_nothing_fetched(site, set_policy):
    set_policy("closed")
    assert ping(site.url()).status_code == 403
    set_policy("open")
    Site.objects.update(status=Site.Status.BANNED)
    assert ping(site.url()).status_code == 403
    assert site.connections == 0


def test_made_up_keys_cannot_hammer_a_server(site):
    statuses = [ping(site.url(), f"made-up-{n}").status_code for n in range(40)]
    assert len(site.visits) == statuses.count(403) == keys.CHECKS_OF_A_VISITOR
    assert statuses[-1] == 429
