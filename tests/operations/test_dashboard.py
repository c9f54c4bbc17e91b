from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from portal.corpus.sites import name_site
from portal.frontier import visits
from portal.frontier.models import Site, Url
from portal.net.urls import id_of
from portal.operations.dashboard import url_list
from portal.popularity import audience
from portal.runtime import bulk
from tests.support.operators import SITES, URLS, signed_in
from tests.support.servers import page
from tests.support.visits import visit

pytestmark = pytest.mark.django_db

HOME = "http://site.localhost/"


@pytest.fixture
def site():
    site = name_site(HOME)
    visit(HOME, page("&lt;script&gt;Home", "Welcome", "/docs/a", "/docs/b", "/lost"))
    visit(f"{HOME}lost", status=404)
    return site


def listed(client, **query):
    return [url.address.removeprefix(HOME) for url, _ in client.get(URLS, query).context["rows"]]


def test_an_empty_portal_says_what_to_do(admin_client):
    text = admin_client.get("/admin/").text
    assert "Nothing is crawled yet" in text
    assert f'href="{SITES}add/"' in text


def test_the_dashboard_counts_pages_visits_and_errors(admin_client, site, data_folder):
    (data_folder / "something").write_bytes(bytes(5000))
    visits.count([(site.id, timezone.now() - timedelta(hours=hours), 500) for hours in (2, 30, 60)])
    shown = admin_client.get("/admin/").context
    assert {s: n for s, n in shown["pages"].items() if n} == {"indexed": 1, "queued": 2, "gone": 1}
    assert (shown["visits"], shown["failures"]) == (3, 1)
    assert {s.key: sum(s.values) for s in shown["chart"].series} == {"ok": 1, "4xx": 1, "5xx": 2}
    assert shown["disk"].folder >= 5000


def test_the_dashboard_says_what_holds_the_crawl_back(admin_client, site):
    long_ago = timezone.now() - timedelta(hours=3)
    Site.objects.update(over_budget=True, put_off_reason="timeout", due_at=long_ago)
    text = admin_client.get("/admin/").text
    assert "did not answer in time" in text
    assert "more URLs than its budget of 250,000" in text
    assert "3\xa0h" in text


def test_searches_that_found_nothing_are_shown_as_text(admin_client, site):
    audience.shown("<b>zorglub", [], 1, "192.0.2.1")
    audience.flush()
    text = admin_client.get("/admin/").text
    assert "zorglub" in text
    assert "<b>zorglub" not in text


def test_a_reviewer_sees_only_the_desk(site):
    text = signed_in("decide").get("/admin/").text
    assert "Cases awaiting review" in text
    assert not any(word in text for word in (SITES, URLS, "Processes", "awaiting approval"))


@pytest.mark.parametrize("typed", ["site.local", "https://WWW.site.localhost/docs/a"])
def test_a_site_is_found_by_its_name_or_one_of_its_pages(admin_client, site, typed):
    name_site("http://other.localhost/")
    assert admin_client.get(SITES, {"q": typed}).context["rows"] == [(site, 1)]


def test_urls_are_filtered_by_state_site_and_beginning(admin_client, site):
    name_site("http://other.localhost/")
    assert listed(admin_client, site=site.id) == ["", "docs/a", "docs/b", "lost"]
    assert listed(admin_client, state="gone") == ["lost"]
    assert listed(admin_client, q="Site.localhost/docs/") == ["docs/a", "docs/b"]
    assert "does not exist (HTTP 404)" in admin_client.get(URLS).text


def test_looking_up_an_unknown_address_says_why(admin_client, site):
    assert "No link or sitemap" in admin_client.get(URLS, {"q": "site.localhost/orphan"}).text


def test_a_list_that_is_cut_says_so(admin_client, site, monkeypatch):
    monkeypatch.setattr(url_list, "MOST_LISTED", 3)
    assert "More than 3 URLs match" in admin_client.get(URLS).text


def test_a_pages_title_stays_text(admin_client, site):
    assert "&lt;script&gt;Home" in admin_client.get(f"{URLS}inspect/", {"url": HOME}).text


@pytest.mark.parametrize(
    "query", ["page=-1", "page=x", f"site={2**70}", "site=x", "q=%00", "state=x&show=x&order=x"]
)
def test_odd_parameters_are_no_fault(admin_client, site, query):
    assert [admin_client.get(f"{p}?{query}").status_code for p in (SITES, URLS)] == [200, 200]


def test_screens_take_no_more_queries_with_more_rows(admin_client, site):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in "/admin/", SITES, URLS, f"{SITES}{site.id}/":
                admin_client.get(path)
            admin_client.post(f"{SITES}delete/", {"site": site.id})
        return len(made)

    queries()
    few = queries()
    for n in range(5):
        name_site(f"http://site{n}.localhost/")
    rows = [(id_of(f"{HOME}{n}"), f"{HOME}{n}", site.id) for n in range(100)]
    bulk.insert(Url, ["id", "address", "site"], rows)
    assert queries() == few
