import pytest
from django.core.exceptions import ValidationError

from portal.corpus.models import Standing
from portal.frontier.models import Site
from portal.net.urls import id_of
from portal.review import appeals, decisions
from portal.review.models import Appeal, Report
from portal.review.reports import REPORTS_PER_HOUR
from portal.spam.models import Case
from tests.support.corpus import add_pages
from tests.support.spam import decide, distinct, standing, waiting

SPAM, HONEST = "http://birds.example/spam", "http://birds.example/honest"


@pytest.fixture(autouse=True)
def site(db, settings):
    settings.RATE_LIMITS = True
    add_pages({SPAM: distinct(1), HONEST: distinct(2, "")})
    return Site.objects.get()


def report(client, url=HONEST, visitor="192.0.2.1", **fields):
    return client.post("/report", {"url": url, "kind": "spam"} | fields, REMOTE_ADDR=visitor)


def test_reports_queue_a_page_without_demoting_it_and_count_each_visitor_once(client):
    assert HONEST in client.get("/report", {"url": HONEST}).text
    for visitor in "192.0.2.1", "192.0.2.1", "192.0.2.2":
        assert report(client, visitor=visitor).url == "/report/sent"
    assert standing(HONEST) == Standing.GOOD
    assert Case.objects.get(pk=id_of(HONEST)).reports == 2


def test_an_address_is_taken_as_people_type_it(client):
    report(client, " Birds.example/honest#top ", message="a\r\n" * 500)
    assert Report.objects.get().address == HONEST


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"url": "javascript:alert(1)"}, "not the address of a web page"),
        ({"url": "http://birds.example/none"}, "No page in our results"),
        ({"message": "x" * 1001}, "at most 1000 characters"),
        ({"message": "a\0b"}, "Null characters"),
    ],
)
def test_a_bad_report_is_refused_with_its_cause(client, fields, cause):
    response = report(client, **fields)
    assert (response.status_code, Report.objects.count()) == (400, 0)
    assert cause in response.text


def test_reports_are_limited_for_each_visitor(client):
    statuses = [report(client).status_code for _ in range(REPORTS_PER_HOUR + 1)]
    assert statuses[-2:] == [302, 429]
    assert report(client, visitor="192.0.2.2").status_code == 302


def test_a_decision_answers_reports_and_undoing_it_reopens_them(client, admin_user):
    report(client)
    pardon = decide(admin_user, "clear_page", HONEST)
    assert HONEST not in waiting()
    decisions.undo(admin_user, pardon.pk)
    assert HONEST in waiting()


def test_an_appeal_against_a_ban_comes_first_and_gets_its_answer(site, admin_user, admin_client):
    decide(admin_user, "ban_page", HONEST)
    appeals.file(admin_user, site, HONEST, "It was a mistake")
    assert Case.objects.order_by("-priority").first().address == HONEST
    assert "It was a mistake" in admin_client.get(f"/admin/review/case/{id_of(HONEST)}/").text
    assert Appeal.objects.get(site=site).outcome == "pending"

    decide(admin_user, "clear_page", HONEST, reason="Sorry")
    appeal = Appeal.objects.get(site=site)
    assert (appeal.outcome, appeal.answer, standing(HONEST)) == ("accepted", "Sorry", Standing.GOOD)
    assert waiting() == {SPAM}


def test_an_appeal_on_a_banned_site_is_for_the_whole_of_it(site, admin_user, admin_client):
    decide(admin_user, "ban_site", SPAM)
    appeals.file(admin_user, site, HONEST, "New owner")
    assert waiting() == {"birds.example"}
    assert "Keep the site banned" in admin_client.get(f"/admin/review/case/{site.pk}/").text
    decide(admin_user, "ban_site", SPAM)
    assert (Appeal.objects.get(site=site).outcome, waiting()) == ("rejected", set())
    with pytest.raises(ValidationError, match="wait a week"):
        appeals.file(admin_user, site, None, "Please")


@pytest.mark.parametrize(
    ("url", "message", "cause"),
    [
        (HONEST, "Why?", "no flag or ban"),
        (SPAM, "Again", "already waiting"),
        (None, " \0", "Say what you changed"),
        (None, "x" * 4001, "4000 characters"),
    ],
    ids=["nothing against it", "twice", "empty", "long"],
)
def test_an_appeal_is_refused_with_its_cause(site, admin_user, url, message, cause):
    appeals.file(admin_user, site, SPAM, "Fixed")
    with pytest.raises(ValidationError, match=cause):
        appeals.file(admin_user, site, url, message)


def test_an_owner_cannot_appeal_for_another_site(site, admin_user):
    add_pages({"http://other.example/": distinct(3)})
    with pytest.raises(ValidationError, match="no flag or ban"):
        appeals.file(admin_user, site, "http://other.example/", "Mine")
