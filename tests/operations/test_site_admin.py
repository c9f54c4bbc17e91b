import pytest

from portal.corpus import standing
from portal.corpus.models import Page, Response
from portal.corpus.sites import name_site, withdraw
from portal.frontier.models import AT_ONCE, Kind, Site, Url
from portal.frontier.sites import request
from portal.operations import chores
from portal.operations.models import Chore
from portal.runtime import processes
from portal.search.request import SearchRequest
from portal.search.service import search
from tests.support.corpus import catch_up
from tests.support.operators import SITES, URLS, settings_form
from tests.support.servers import page
from tests.support.visits import row, visit

pytestmark = pytest.mark.django_db

HOME = "http://site.localhost/"


@pytest.fixture
def site():
    return name_site(HOME)


@pytest.fixture
def post(admin_client):
    def post(path, **data):
        return admin_client.post(path, data, follow=True)

    return post


@pytest.fixture
def save(post, site):
    def save(**edits):
        response = post(f"{SITES}{site.id}/", **settings_form(**edits))
        site.refresh_from_db()
        return response

    return save


def status(site):
    return Site.objects.get(id=site.id).status


def work():
    chores.do_all()
    catch_up()


def test_a_site_is_added_as_typed_with_its_settings(post):
    form = settings_form(start_url=" <Docs.Localhost/Café/> ", delay="2,5", exclude="/old/")
    assert "was added" in post(f"{SITES}add/", **form).text
    site = Site.objects.get()
    assert (site.start_url, site.delay) == ("https://docs.localhost/Caf%C3%A9/", 2.5)
    assert (site.exclude, site.status) == ("/old/", "active")
    assert row(site.start_url).due_at == AT_ONCE


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ftp://a.localhost/", "Only http and https"),
        ("http://me:secret@a.localhost/", "user name or a password"),
        ("two words", "not a web address"),
        ("a.localhost/ http://b.localhost/", "one address at a time"),
        ("", "required"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(post, typed, cause):
    assert cause in post(f"{SITES}add/", **settings_form(start_url=typed)).text
    assert not Site.objects.exists()


def test_adding_a_site_again_keeps_its_settings(post, save, site):
    save(budget="7")
    assert "already here" in post(f"{SITES}add/", **settings_form(start_url=HOME)).text
    assert Site.objects.get().budget == 7


def test_a_site_is_paused_and_resumed(post, site):
    post(f"{SITES}act/", action="pause", site=site.id)
    assert status(site) == "paused"
    post(f"{SITES}act/", action="resume", site=site.id)
    assert status(site) == "active"
    assert Site.objects.get().due_at is not None


def test_nothing_here_lifts_a_ban(post, site):
    standing.ban_site(site.id)
    for action in "pause", "resume", "recrawl":
        assert "Only a" in post(f"{SITES}act/", action=action, site=site.id).text
    post(f"{SITES}delete/", site=site.id, confirmed="")
    assert "is banned" in post(f"{SITES}add/", **settings_form(start_url=f"{HOME}sub/")).text
    assert "It is banned" in post(f"{URLS}fetch/", url=f"{HOME}new").text
    work()
    assert list(Site.objects.values_list("status", flat=True)) == ["banned"]
    assert row(f"{HOME}new") is None


@pytest.mark.parametrize("data", [{"site": "x"}, {"site": 2**70}, {"action": "ban"}])
def test_a_malformed_action_is_a_bad_request(post, data):
    assert post(f"{SITES}act/", **{"action": "pause"} | data).status_code == 400


def test_an_action_leads_back_only_to_this_portal(admin_client, site):
    data = {"action": "pause", "site": site.id, "next": "//elsewhere.localhost/"}
    assert admin_client.post(f"{SITES}act/", data).url == SITES


def test_a_recrawl_makes_every_page_due(post, site):
    later = visit(HOME, page("Home")).due_at
    post(f"{SITES}act/", action="recrawl", site=site.id)
    work()
    assert row(HOME).due_at < later
    assert not Chore.objects.exists()


def test_deleting_asks_first_then_takes_all_the_data_with_no_message_sent(post, site):
    visit(HOME, page("Walrus", "", "/next"))
    kept = name_site("http://kept.localhost/")
    visit(kept.start_url, page("Another walrus"))
    assert "cannot be undone" in post(f"{SITES}delete/", site=site.id).text
    assert status(site) == "active"

    post(f"{SITES}delete/", site=site.id, confirmed="")
    assert status(site) == "deleting"
    assert "being deleted" in post(f"{SITES}add/", **settings_form(start_url=HOME)).text
    work()
    assert [model.objects.count() for model in (Site, Url, Page, Response)] == [1, 1, 1, 1]
    assert search(SearchRequest("walrus")).total == 1


def test_a_failing_chore_is_kept_and_holds_up_no_other(site, monkeypatch):
    monkeypatch.setitem(chores._WORK, Chore.Kind.RECRAWL, lambda site: 1 / 0)
    chores.ask([site.id], Chore.Kind.RECRAWL)
    chores.ask([site.id], Chore.Kind.APPLY_PATTERNS)
    chores.do_all()
    assert Chore.objects.get().kind == Chore.Kind.RECRAWL


def test_a_chore_asked_for_while_it_runs_is_done_again(site, monkeypatch):
    runs = []

    def recrawl(site):
        runs.append(processes.current())
        if len(runs) == 1:
            chores.ask([site.id], Chore.Kind.RECRAWL)

    monkeypatch.setitem(chores._WORK, Chore.Kind.RECRAWL, recrawl)
    chores.ask([site.id], Chore.Kind.RECRAWL)
    chores.do_all()
    assert (len(runs), Chore.objects.count()) == (2, 0)


def test_saving_writes_only_what_was_edited(save, site):
    Site.objects.update(admitted=41, budget=99, status="paused")  # after the form was shown
    save(delay="3")
    assert (site.delay, site.admitted, site.budget, site.status) == (3, 41, 99, "paused")


def test_raising_the_budget_lets_in_what_was_passed_over(save, site):
    sitemap = f"{HOME}sitemap.xml"
    request(site, sitemap, Kind.SITEMAP)
    save(budget="3")
    visit(HOME, page("Home", "", "/a", "/b", "/c"))
    xml = f"<urlset><url><loc>{HOME}d</loc></url></urlset>"
    before = visit(sitemap, xml, headers={"content-type": "text/xml", "etag": '"1"'})
    assert (Url.objects.count(), Site.objects.get().over_budget, before.etag) == (3, True, '"1"')

    save(budget="1 000")
    work()
    assert (site.budget, site.over_budget) == (1000, False)
    assert all(row(HOME + name) for name in "abc")
    assert row(sitemap).etag == ""
    assert row(sitemap).due_at < before.due_at
    visit(sitemap, xml, headers={"content-type": "text/xml"})
    assert row(f"{HOME}d")


def test_following_links_to_other_sites_covers_pages_already_read(save):
    visit(HOME, page("Home", "", "http://other.localhost/"))
    save(follow_external="on")
    work()
    assert Site.objects.filter(host="other.localhost").exists()


def test_patterns_apply_to_urls_already_known(save):
    save(exclude="/old/")
    visit(HOME, page("Home", "", "/old/a"))
    assert (row(f"{HOME}old/a").reason, row(f"{HOME}old/a").due_at) == ("excluded", None)
    save(**{"exclude": "", "initial-exclude": "/old/"})
    work()
    assert row(f"{HOME}old/a").due_at


def test_patterns_are_taken_as_typed(save, site):
    save(exclude=f" {HOME}private/#top \r\n\r\n/my files/\r\n*.pdf$\r\n*.pdf$")
    assert site.exclude == "/private/\n/my%20files/\n*.pdf$"


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"exclude": r".*\.pdf"}, "not a regular expression"),
        ({"exclude": "Disallow: /a"}, "the path alone"),
        ({"exclude": "/a/, /b/"}, "line of its own"),
        ({"exclude": "\n".join(f"/{n}" for n in range(201))}, "At most 200"),
        ({"exclude": "/a\0"}, "Null characters"),
        ({"budget": "0"}, "greater than or equal to 1"),
        ({"budget": "9" * 20}, "less than or equal"),
        ({"delay": "nan"}, "Enter a number"),
        ({"delay": "-1"}, "greater than or equal to 0"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(save, site, edit, cause):
    assert cause in save(**edit).text
    assert (site.exclude, site.budget, site.delay) == ("", 250_000, 1)


def test_fetch_now_puts_a_url_first_unless_its_owner_removed_it(post, site):
    visit(HOME, page("Home"))
    withdraw(site, f"{HOME}secret")
    post(f"{URLS}fetch/", url=HOME)
    post(f"{URLS}fetch/", url=f"{HOME}secret")
    assert (row(HOME).due_at, row(f"{HOME}secret").due_at) == (AT_ONCE, None)
