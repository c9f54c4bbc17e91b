import re

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.corpus.models import Standing
from portal.net.urls import id_of
from portal.operations.demo.server import demo_pages
from portal.spam.models import Case, Decision, Flag
from tests.support.corpus import add_pages
from tests.support.spam import BAIT, HIDDEN, STUFFED, distinct, html, standing, waiting

pytestmark = pytest.mark.django_db

QUEUE, HISTORY = "/admin/review/case/", "/admin/review/decision/"
WORST, MILD, OTHER = "http://a.example/worst", "http://a.example/mild", "http://b.example/"


@pytest.fixture
def cases():
    add_pages(
        {
            WORST: distinct(1, HIDDEN + STUFFED * 9),
            MILD: distinct(2),
            OTHER: distinct(3, STUFFED * 2),
        }
    )


def screen_of(url):
    return f"{QUEUE}{id_of(url)}/"


def listed(client, **filters):
    groups = client.get(QUEUE, filters).context["groups"]
    return [case.address for group in groups for case in group.cases]


def press(client, action, *urls, query="", **fields):
    fields = {"action": action, "subject": list(map(id_of, urls)), "seen": 0} | fields
    return client.post(f"{QUEUE}decide/{query}", fields, follow=True)


def test_the_desk_is_for_staff_who_are_reviewers(cases, client, django_user_model):
    assert client.get(QUEUE).url.startswith("/admin/login/")
    user = django_user_model.objects.create_user("sam", is_staff=True)
    client.force_login(user)
    assert {client.get(path).status_code for path in (QUEUE, HISTORY, screen_of(MILD))} == {403}
    assert press(client, "ban_page", MILD).status_code == 403
    assert client.post(f"{HISTORY}1/undo/").status_code == 403
    user.groups.add(Group.objects.get(name="Reviewers"))
    assert QUEUE in client.get("/admin/").text
    assert client.get("/admin/review/").status_code == client.get(QUEUE).status_code == 200


def test_the_queue_goes_site_by_site_by_score_and_visibility(cases, admin_client):
    assert listed(admin_client) == [WORST, MILD, OTHER]
    Case.objects.filter(pk=id_of(OTHER)).update(visibility=1)
    assert listed(admin_client) == [OTHER, WORST, MILD]


def test_the_queue_is_filtered_and_searched(cases, admin_client):
    assert listed(admin_client, signal="keyword_stuffing") == [WORST, OTHER]
    assert listed(admin_client, q=" HERONS mild") == [MILD]
    assert listed(admin_client, site=id_of("b.example/")) == [OTHER]
    assert listed(admin_client, origin="reported") == []
    nonsense = {"site": 10**30, "page": "x", "signal": "?", "q": "\0", "done": 10**30}
    assert listed(admin_client, **nonsense) == [WORST, MILD, OTHER]


def test_a_page_in_no_queue_is_found_by_its_address(admin_client):
    add_pages({OTHER: html()})
    assert screen_of(OTHER) in admin_client.get(QUEUE, {"q": OTHER}).text
    assert "No signal flags this page" in admin_client.get(screen_of(OTHER)).text
    assert admin_client.get(f"{QUEUE}{10**30}/").status_code == 404


def test_each_decision_leads_to_the_next_case_and_the_last_to_the_queue(cases, admin_client):
    for url, then in (WORST, screen_of(MILD)), (MILD, screen_of(OTHER)), (OTHER, QUEUE):
        response = press(admin_client, "ban_page", url, current=id_of(url))
        assert response.request["PATH_INFO"] == then
    assert "Nothing is waiting" in response.text


def test_the_next_case_keeps_to_the_filters_and_leaves_a_decided_site(cases, admin_client):
    response = press(admin_client, "ban_site", WORST, current=id_of(WORST), query="?q=example")
    assert response.request["PATH_INFO"] == screen_of(OTHER)
    assert "q=example" in response.request["QUERY_STRING"]


def test_selecting_a_site_takes_all_its_cases_and_one_undo_brings_them_back(admin_client):
    urls = {f"http://a.example/{number}" for number in range(8)}
    add_pages({url: distinct(number) for number, url in enumerate(urls)})
    press(admin_client, "clear_page", site_of_pages=id_of("a.example/"), reason="Our own pages")
    assert waiting() == set()
    history = admin_client.get(HISTORY, {"q": "own pages"}).text
    assert "and 5 others" in history
    admin_client.post(re.search(r'action="([^"]*/undo/)"', history)[1])
    assert waiting() == urls
    assert "Undone by admin" in admin_client.get(HISTORY).text


def test_a_stale_screen_does_not_overrule_a_newer_decision(cases, admin_client):
    press(admin_client, "ban_page", MILD)
    assert "admin has just decided" in press(admin_client, "clear_page", MILD).text
    assert (standing(MILD), Decision.objects.count()) == (Standing.BANNED, 1)


@pytest.mark.parametrize("fields", [{}, {"subject": "x"}, {"subject": 10**30}, {"subject": 5}])
def test_a_decision_on_nothing_is_refused(admin_client, fields):
    assert list(press(admin_client, "ban_page", **fields).context["messages"])
    assert not Decision.objects.exists()


def test_a_page_s_own_markup_stays_text(admin_client):
    attack = "&lt;img src=x onerror=alert(1)&gt;"
    add_pages({OTHER: html(f"<p hidden>{BAIT} {attack}</p>{STUFFED}", title=attack, text=attack)})
    for path in QUEUE, screen_of(OTHER):
        shown = admin_client.get(path).text
        assert attack in shown
        assert "<img src=x" not in shown


def test_the_screens_take_no_query_for_each_case(admin_client):
    counts = []
    for size in 3, 30:
        add_pages({f"http://a.example/{number}": distinct(number) for number in range(size)})
        with CaptureQueriesContext(connection) as queries:
            admin_client.get(QUEUE, {"site": id_of("a.example/")})
            admin_client.get(screen_of("http://a.example/0"))
        counts.append(len(queries))
    assert counts[1] <= counts[0] + 2  # the last case of a site looks further for the next


def test_the_demo_s_spam_alone_is_flagged_and_put_in_words_in_both_languages(admin_client):
    refresh = '<meta http-equiv=refresh content="0;url=http://casino.example/">'
    add_pages(demo_pages() | {"http://door.localhost/": html(head=refresh)})
    sites = {re.match(r"http://(?:\w+-(?=tips))?([\w-]+)", url)[1] for url in waiting()}
    assert sites == {"bargains", "serrurier", "top-deals", "tips", "lucky-casino", "door"}
    phrases = {
        "keyword_stuffing": ("<mark>watches</mark> ×", "répétés"),
        "hidden_text": ("visitors cannot see", "ne voient pas"),
        "doorway_pages": ("one of 14 thin pages", "14 pages creuses"),
        "doorway_redirect": ("http://casino.example/", "meta refresh"),
        "fake_portal": ("sell something", "vendent"),
        "link_farm": ("<title>lucky-casino.localhost</title>", "que presque personne"),
    }
    for signal, (english, french) in phrases.items():
        path = f"{QUEUE}{Flag.objects.filter(signal=signal).first().page_id}/"
        assert english in admin_client.get(path).text
        assert french in admin_client.get(path, headers={"accept-language": "fr"}).text
