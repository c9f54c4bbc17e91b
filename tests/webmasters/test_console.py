import csv
from datetime import date, timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from portal.corpus.models import Page, Standing
from portal.corpus.standing import ban_site, set_standing
from portal.frontier import robots, visits
from portal.frontier.models import Kind, RobotsFile, Site, State, Url
from portal.net.urls import id_of
from portal.popularity.models import SiteDay, SiteQuery
from portal.review import decisions, subjects
from portal.spam.models import Action
from portal.webmasters.console.chart import Chart, Series
from portal.webmasters.console.spreadsheet import as_cell
from tests.support.corpus import add_pages, catch_up
from tests.support.servers import page
from tests.support.webmasters import Owner, crawled, first_in_line, submit

pytestmark = pytest.mark.django_db
HOME = "https://ann.example/"
STORY = "The keeper climbs the lighthouse at dusk, trims the wick and winds the clockwork. " * 3


@pytest.fixture
def site():
    pages = {
        HOME: page("Home", "Welcome to the coast.", "/story", "/draft"),
        f"{HOME}story": page("Story", STORY),
        f"{HOME}story?print": page("Story", STORY),
        f"{HOME}draft": page("Draft", head='<meta name="robots" content="noindex">'),
    }
    return crawled(HOME, pages)


@pytest.fixture
def ann(site):
    return Owner(HOME)


def found(client, query):
    catch_up()
    return [result["url"] for result in client.get("/api/search", {"q": query}).json()["results"]]


def test_the_overview_counts_pages_by_state_and_visits_by_answer(ann, site):
    now = timezone.now()
    ages = [(0, 200), (0, 200), (29, 200), (30, 200), (1, 404)]
    visits.count((site.id, now - timedelta(days), status) for days, status in ages)
    told = ann.read("overview")
    assert "2 Indexed 1 Duplicate 1 Marked noindex" in told
    assert "Fetched 3 Not found or refused 1" in told


@pytest.mark.parametrize("status", sorted(set(Site.Status) - {Site.Status.ACTIVE}))
def test_the_overview_says_why_a_site_is_not_being_crawled(ann, status):
    assert b"notice warning" not in ann.get("overview").content
    Site.objects.update(status=status)
    assert b"notice warning" in ann.get("overview").content


def test_bars_stack_under_a_round_ceiling():
    days = [date(2027, 1, 1), date(2027, 1, 2)]
    chart = Chart(days, [Series("a", "A", [10, 0]), Series("b", "B", [21, 4])])
    assert chart.ceiling == 40
    assert [block[1:] for block in chart.blocks] == [(0, 75, 25), (0, 22.5, 52.5), (1, 90, 10)]


def test_a_state_lists_its_pages_with_their_reasons_on_the_page_and_as_csv(ann):
    told = ann.read("pages", state="noindex", page="nonsense")
    assert "ann.example/draft Marked noindex Its robots meta tag" in told
    assert "story" not in told
    header, row = csv.reader(ann.download("pages-csv", state="noindex").splitlines())
    assert (header[0], row[:2]) == ("\ufeffAddress", [f"{HOME}draft", "Marked noindex"])


def test_a_french_spreadsheet_gets_french_and_semicolons(ann):
    ann.client.cookies["language"] = "fr"
    assert ann.download("pages-csv").startswith("\ufeffAdresse;État;")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+a", "-a", "@a", " =a", "007", "3/4", "1e5")),
        ("a;=1+1", "a;'=1+1"),
        *((text, text) for text in ("https://a.example/?a=b-c", "jaguar 2", "", 12)),
    ],
)
def test_no_text_becomes_a_formula_or_a_number(text, cell):
    assert as_cell(text) == cell


def test_queries_appear_only_once_enough_searches_share_them(ann, site):
    today = timezone.now().date()
    SiteDay.objects.create(site=site, day=today, impressions=9, clicks=2)
    for query, searches in ("=lighthouse", 5), ("my rare illness", 4):
        SiteQuery.objects.create(site=site, day=today, query=query, searches=searches, clicks=1)
    told = ann.read("searches")
    assert "Impressions 9" in told
    assert "=lighthouse 5 1" in told
    assert "illness" not in told
    assert ann.download("queries-csv").splitlines()[1:] == ["'=lighthouse,5,1"]
    assert ann.download("days-csv").splitlines()[-1] == f"{today},9,2"


def test_inspection_tells_the_state_the_rule_the_text_and_the_copy_that_is_kept(ann, site):
    robots.save(site, HOME[:-1], "User-agent: *\nAllow: /story\nDisallow: /private")
    told = ann.read("inspect", url="/story")
    for fact in ("It is in the index.", "Allowed by line 2: Allow: /story", "trims the wick"):
        assert fact in told
    assert "out of 100" in told
    assert "Shown in its place ann.example/story " in ann.read("inspect", url="/story?print")
    assert "Forbidden by line 3" in ann.read("inspect", url="ANN.example/private/a")
    assert "not on ann.example" in ann.read("inspect", url="bob.example")


def test_a_recrawl_goes_first_even_when_submissions_are_closed(ann, set_policy):
    set_policy("closed")
    assert "Next visit As soon as possible" in ann.post("recrawl", url="/story")
    assert first_in_line() == {f"{HOME}story"}


def test_a_recrawl_of_a_blocked_page_reads_robots_txt_again(ann, site):
    robots.save(site, HOME[:-1], "User-agent: *\nDisallow: /draft")
    Url.objects.filter(id=id_of(f"{HOME}draft")).update(state=State.ROBOTS)
    ann.post("recrawl", url="/draft")
    assert RobotsFile.objects.get().expires_at <= timezone.now()


def test_an_owner_cannot_outgrow_the_budget(ann):
    Site.objects.update(budget=4, admitted=4)
    assert "no page to remove" in ann.post("remove", url="/new")
    assert "used up its budget" in ann.post("recrawl", url="/new")
    assert Url.objects.count() == 4


def test_a_removed_page_and_its_copies_stay_out_until_the_owner_asks(ann, client):
    assert found(client, "lighthouse") == [f"{HOME}story"]
    assert "So is 1 copy of it." in ann.post("remove", url="/story")
    assert client.get("/api/search", {"q": "lighthouse"}).json()["results"] == []
    submit(client, f"{HOME}story")
    ann.post("recrawl-all")
    assert Url.objects.get(id=id_of(f"{HOME}story")).due_at is None
    ann.post("recrawl", url="/story")
    assert first_in_line() == {f"{HOME}story"}
    add_pages({f"{HOME}story": page("Story", STORY)}, fetched_at=timezone.now())
    assert found(client, "lighthouse") == [f"{HOME}story"]


def test_removing_and_asking_again_does_not_lift_a_ban(ann):
    set_standing([id_of(f"{HOME}story")], Standing.BANNED)
    ann.post("remove", url="/story")
    assert "An administrator banned it" in ann.post("recrawl", url="/story")
    assert Url.objects.get(id=id_of(f"{HOME}story")).state == State.BANNED


def test_the_whole_site_is_asked_for_once_a_day(ann):
    assert "Every page will be visited again" in ann.post("recrawl-all")
    assert not Url.objects.filter(due_at=None).exists()
    assert "can be asked for once a day" in ann.post("recrawl-all")


def test_a_sitemap_is_added_and_a_page_is_never_taken_for_one(ann):
    assert "ann.example/urls.txt It waits" in ann.post("sitemap", url="/urls.txt")
    ann.post("sitemap", url="/about")
    kinds = dict(Url.objects.filter(state=State.QUEUED).values_list("address", "kind"))
    assert kinds == {f"{HOME}urls.txt": Kind.SITEMAP, f"{HOME}about": Kind.PAGE}


def test_the_bot_is_slowed_down_within_bounds(ann):
    for delay in (20, -1, 61, "nan"):
        ann.post("pace", delay=delay)
        assert Site.objects.get().owner_delay == 20


def test_a_robots_txt_is_tried_without_being_kept(ann):
    content = "\r\nUser-agent: BorealBot\r\nDisallow: /*.pdf$\r\nCrawl-delay: 5"
    told = ann.post("robots", url="/a.pdf", content=content)
    assert "Forbidden by line 3: Disallow: /*.pdf$ Pause between two requests: 5.0 s." in told
    assert "no line applies" in ann.post("robots", url="/a.html", content=content)
    assert not RobotsFile.objects.exists()


def test_an_appeal_goes_to_the_desk_and_its_answer_comes_back(ann, site):
    assert "no flag or ban" in ann.post("appeals", message="Why?")
    ban_site(site.id)
    assert "Awaiting review" in ann.post("appeals", message="We were hacked.")
    assert "already waiting" in ann.post("appeals", message="Again.")
    reviewer = User.objects.create(username="reviewer")
    decisions.decide(reviewer, Action.CLEAR_SITE, subjects.find([site.id]), "Clean now.")
    assert "Accepted" in ann.read("appeals")
    assert "answer: Clean now." in ann.read("appeals")
    assert not Page.objects.exclude(standing=Standing.GOOD).exists()
