from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from portal.corpus import repository, sites
from portal.corpus.models import Anchor, Arrival, Outlinks, Page, Response, Standing
from portal.corpus.standing import set_standing
from portal.frontier import sites as frontier_sites
from portal.frontier.models import AT_ONCE, Site, Url
from portal.net.urls import id_of
from portal.pipeline import stages
from portal.pipeline.inspection import inspect
from portal.search.request import SearchRequest
from portal.search.service import search
from tests.support.corpus import add_pages, catch_up
from tests.support.servers import page
from tests.support.visits import deliver, row, visit

HOME = "http://site.localhost/"
pytestmark = pytest.mark.usefixtures("site")


def found(query):
    return [result.url for result in search(SearchRequest(query)).results]


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_a_new_version_replaces_the_words_the_links_and_the_response():
    visit(HOME, page("Home", "heron", head="") + '<a href="/a">first anchor</a>')
    visit(HOME, page("Home", "otter") + '<a href="/b">second anchor</a>')
    assert (found("heron"), found("otter")) == ([], [HOME])
    assert list(Anchor.objects.values_list("text", flat=True)) == ["second anchor"]
    assert Response.objects.count() == 1


def test_a_late_older_response_does_not_overwrite_a_newer_one():
    visit(HOME, page("Home", "otter"))
    url = visit(HOME, page("Home", "heron"), at=days_ago(1))
    assert (found("heron"), found("otter")) == ([], [HOME])
    assert url.due_at > timezone.now()
    assert Response.objects.count() == 1


def test_two_responses_that_wait_together_are_read_in_order():
    deliver(HOME, page("Home", "heron"))
    deliver(HOME, page("Home", "otter"))
    catch_up()
    assert (found("heron"), found("otter")) == ([], [HOME])


def test_not_modified_moves_the_crawl_date_and_keeps_the_text():
    visit(HOME, page("Home", "heron"), headers={"etag": '"1"'}, at=days_ago(9))
    url = visit(HOME, status=304)
    assert (url.state, url.etag) == ("indexed", '"1"')
    assert found(f"heron after:{days_ago(1):%Y-%m-%d}") == [HOME]
    assert b"heron" in Response.objects.get().body


def test_a_new_robots_header_on_an_unchanged_page_brings_a_full_fetch():
    visit(HOME, page("Home"), headers={"etag": '"1"'})
    url = visit(HOME, status=304, headers={"x-robots-tag": "noindex"})
    assert (url.etag, url.due_at) == ("", AT_ONCE)


@pytest.mark.parametrize(
    ("answer", "state"),
    [
        ({"status": 404}, "gone"),
        ({"status": 410}, "gone"),
        ({"body": page("404 Not Found", "Sorry, this page could not be found.")}, "gone"),
        ({"status": 301, "headers": {"location": "/new"}}, "redirect"),
        ({"problem": "robots"}, "robots"),
        ({"body": page("Home", "heron"), "headers": {"x-robots-tag": "NOINDEX"}}, "noindex"),
    ],
)
def test_a_page_that_is_no_more_leaves_nothing_behind(answer, state):
    visit(HOME, page("Home", "heron", "/a"))
    assert visit(HOME, **answer).state == state
    assert found("heron") == []
    assert not any(table.objects.exists() for table in (Page, Response, Anchor))


@pytest.mark.parametrize("answer", [{"status": 500}, {"status": 503}, {"problem": "timeout"}])
def test_a_passing_error_keeps_the_page_and_backs_off(answer):
    visit(HOME, page("Home", "heron"))
    waits = [(url := visit(HOME, **answer)).due_at - url.visited_at for _ in range(4)]
    assert waits == sorted(set(waits))
    assert found("heron") == [HOME]
    assert "last visit failed" in inspect(HOME).reason
    assert (visit(HOME, page("Home", "heron")).failures, row(HOME).reason) == (0, "")


def test_a_page_that_has_failed_for_a_month_is_given_up():
    visit(HOME, page("Home", "heron"), at=days_ago(40))
    states = [visit(HOME, status=500).state for _ in range(7)]
    assert states == ["indexed"] * 6 + ["error"]
    assert found("heron") == []


def test_a_page_that_changes_is_due_sooner_than_one_whose_clock_does():
    visit(HOME, page("Home", "", "/news", "/clock"), at=days_ago(9))
    for day, animal in enumerate(["heron", "otter", "stoat", "badger"]):
        news = visit(f"{HOME}news", page("News", f"{animal} seen"), at=days_ago(8 - day))
        clock = visit(f"{HOME}clock", page("Clock", f"It is 10:{day}0"), at=days_ago(8 - day))
    assert news.due_at - news.visited_at < (clock.due_at - clock.visited_at) / 2


def test_a_recrawl_asked_for_while_the_page_is_being_read_is_kept(site):
    deliver(HOME, page("Home"))
    frontier_sites.request(site, HOME)
    catch_up()
    assert row(HOME).due_at == AT_ONCE


def test_a_mirror_is_visited_less_often(site):
    visit(HOME, page("Home", "", "/a", "/b"))
    before = visit(f"{HOME}a", page("A"))
    Site.objects.update(mirror_of=sites.name_site("http://source.localhost/"))
    deliver(f"{HOME}b", page("B"))
    stages.read_batch()
    after = row(f"{HOME}b")
    assert after.due_at - after.visited_at > 4 * (before.due_at - before.visited_at)


def test_a_redirects_target_inherits_its_anchor_text():
    visit(HOME, page("Home") + '<a href="/old">kingfisher</a>')
    visit(f"{HOME}old", status=301, headers={"location": "/new"})
    visit(f"{HOME}new", page("Birds of the river"))
    assert f"{HOME}new" in found("kingfisher")


def test_a_flagged_pages_anchor_text_stops_counting_until_it_is_cleared():
    visit(HOME, page("Home") + '<a href="/a">kingfisher</a>')
    visit(f"{HOME}a", page("Birds of the river"))
    for standing, counts in (Standing.FLAGGED, False), (Standing.GOOD, True):
        set_standing([id_of(HOME)], standing)
        catch_up()
        assert (f"{HOME}a" in found("kingfisher")) == counts


def test_a_response_that_was_on_its_way_does_not_undo_a_ban_or_a_removal(site):
    visit(HOME, page("Home", "heron", "/a"))
    set_standing([id_of(HOME)], Standing.BANNED)
    sites.withdraw(site, f"{HOME}a")
    assert visit(HOME, page("Home", "heron", "/a")).due_at is None
    assert visit(f"{HOME}a", page("A", "heron")).due_at is None
    assert found("heron") == []


def test_an_ingested_page_is_not_due_until_a_crawled_page_links_to_it():
    add_pages({f"{HOME}a": page("A", "heron", "/b")})
    assert (row(f"{HOME}a").due_at, row(f"{HOME}b")) == (None, None)
    visit(HOME, page("Home", "", "/a"))
    assert row(f"{HOME}a").due_at is not None
    assert found("heron") == [f"{HOME}a"]


def test_reading_a_page_again_does_not_count_as_a_visit():
    before = visit(HOME, page("Home", "heron"))
    repository.read_again([before.id])
    catch_up()
    assert (row(HOME).due_at, row(HOME).visited_at) == (before.due_at, before.visited_at)
    assert found("heron") == [HOME]
    assert Response.objects.count() == 1


def test_deleting_a_site_deletes_all_its_data(site):
    visit(HOME, page("Home", "heron", "/a"))
    deliver(f"{HOME}a", page("A"))
    sites.delete_site(site.id)
    catch_up()
    assert found("heron") == []
    assert not any(t.objects.exists() for t in (Url, Page, Response, Arrival, Outlinks, Anchor))


def test_a_batch_costs_the_same_queries_whatever_its_size(site):
    def queries_for(numbers):
        for n in numbers:
            frontier_sites.request(site, f"{HOME}{n}")
            deliver(f"{HOME}{n}", page(f"Page {n}", "", *(f"/{n}/{k}" for k in range(9))))
        with CaptureQueriesContext(connection) as queries:
            assert stages.read_batch() == len(numbers)
        return len(queries)

    queries_for(range(2))
    assert queries_for(range(100, 160)) <= queries_for(range(10, 13))
