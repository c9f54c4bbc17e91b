from datetime import timedelta

import pytest
from django.utils import timezone

from portal.corpus.sites import name_site
from portal.frontier import schedule, turns
from portal.frontier.models import Kind, Site
from portal.frontier.sites import request
from portal.pipeline.inspection import inspect
from portal.runtime import processes
from portal.runtime.models import Process
from tests.support.corpus import catch_up
from tests.support.servers import page
from tests.support.visits import row, visit

HOME = "http://site.localhost/"
XML = {"content-type": "application/xml"}


def next_errands():
    me = processes.current()
    Process.objects.filter(name=me).update(role="crawler")
    taken = turns.take(me, 10, of_runs_only=False)
    return [errand.address.removeprefix(HOME) for turn in taken for errand in turn.errands]


def test_a_site_is_its_folder_over_either_scheme_with_or_without_www(db):
    name_site("http://site.localhost/docs/index.html")
    inside = ["http://site.localhost/docs/a", "https://www.site.localhost/docs/b/c"]
    outside = [HOME, f"{HOME}docs2/", "http://site.localhost:81/docs/", "http://x.localhost/docs/"]
    visit("http://site.localhost/docs/index.html", page("Docs", "", *inside, *outside))
    assert [url for url in inside + outside if row(url)] == inside


def test_shallow_and_well_linked_urls_go_first(site):
    visit(HOME, page("Home", "", "/a", "/b", "/c"))
    visit(f"{HOME}a", page("A", "", "/a/rare", "/a/cited"))
    visit(f"{HOME}b", page("B", "", "/a/cited"))
    assert next_errands() == ["c", "a/cited", "a/rare"]


def test_a_site_over_its_budget_says_so(site):
    Site.objects.update(budget=3)
    visit(HOME, page("Home", "", *(f"/{n}" for n in range(10))))
    assert site.urls.count() == 3
    missing = next(f"{HOME}{n}" for n in range(10) if not row(f"{HOME}{n}"))
    assert "budget of 3" in inspect(missing).reason


def test_patterns_leave_urls_out_and_let_them_back_in(site):
    Site.objects.update(exclude="/private\n*.old$")
    visit(HOME, page("Home", "", "/private/a", "/b.old", "/c"))
    assert [row(HOME + path).reason for path in ("private/a", "b.old", "c")] == ["excluded"] * 2 + [
        ""
    ]
    Site.objects.update(exclude="*.old$")
    schedule.apply_patterns(Site.objects.get())
    assert set(next_errands()) == {"private/a", "c"}


def test_a_later_date_in_a_feed_brings_a_visit_forward(site):
    now = timezone.now()
    visit(HOME, page("Home", "", "/feed", "/a", "/b"))
    for path in "a", "b":
        visit(HOME + path, page(path), at=now - timedelta(hours=2))
    entries = "".join(
        f'<entry><link href="{HOME}{path}"/><updated>{at.isoformat()}</updated></entry>'
        for path, at in [
            ("a", now - timedelta(hours=1)),
            ("b", now - timedelta(days=9)),
            ("c", now),
        ]
    )
    visit(f"{HOME}feed", f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>', headers=XML)
    assert set(next_errands()) == {"a", "c"}


def test_a_sitemap_cannot_queue_the_pages_of_another_server(site):
    name_site("http://other.localhost/")
    visit(HOME, page("Home", "", "/map.xml"))
    listed = "".join(f"<url><loc>{u}</loc></url>" for u in (f"{HOME}a", "http://other.localhost/b"))
    visit(f"{HOME}map.xml", f"<urlset>{listed}</urlset>", headers=XML)
    assert row(f"{HOME}a")
    assert not row("http://other.localhost/b")


def test_naming_a_folder_of_a_known_site_takes_over_its_urls(site):
    visit(HOME, page("Home", "", "/docs/a", "/blog/b"))
    docs = name_site(f"{HOME}docs/")
    assert (row(f"{HOME}docs/a").site, row(f"{HOME}blog/b").site) == (docs, site)


@pytest.mark.parametrize("status", ["paused", "banned"])
def test_a_paused_or_banned_site_gets_no_turn_even_when_named_again(site, status):
    Site.objects.update(status=status)
    name_site(HOME)
    assert next_errands() == []


def test_a_page_that_a_missing_sitemap_redirects_to_is_still_a_page(site):
    request(site, f"{HOME}sitemap.xml", Kind.SITEMAP)
    visit(f"{HOME}sitemap.xml", status=302, headers={"location": "/en/"})
    visit(HOME, status=302, headers={"location": "/en/"})
    front = visit(f"{HOME}en/", page("Welcome", "", "/en/a"))
    assert (front.kind, front.state) == ("page", "indexed")
    assert front.due_at - front.visited_at <= timedelta(days=1)
    assert row(f"{HOME}en/a")


def test_a_folder_that_is_named_keeps_what_was_decided_for_its_site(site):
    Site.objects.update(owner_delay=3, exclude="/docs/secret")
    docs = name_site(f"{HOME}docs/")
    assert (docs.owner_delay, docs.exclude) == (3, "/docs/secret")


def test_naming_a_site_leaves_the_sitemaps_of_another_port_alone(site):
    request(site, f"{HOME}sitemap.xml", Kind.SITEMAP)
    name_site("http://site.localhost:81/")
    assert row(f"{HOME}sitemap.xml").site == site


def test_naming_a_site_that_had_a_small_budget_finds_the_rest_of_it(site):
    Site.objects.update(budget=3, source=Site.Source.DISCOVERED)
    visit(HOME, page("Home", "", *(f"/{n}" for n in range(10))))
    name_site(HOME)
    catch_up()
    assert site.urls.count() == 11
