import pytest

from portal.corpus.models import Standing
from portal.frontier.models import Site, Url
from portal.index import rebuilding
from portal.net.urls import id_of
from portal.review import decisions
from portal.review.desk.history import Record, records
from portal.spam import flags
from portal.spam.models import Decision
from tests.support.corpus import add_pages, catch_up
from tests.support.spam import BAIT, HIDDEN, STUFFED, decide, distinct, found, standing, waiting

SPAM, MORE, HONEST = (f"http://birds.example/{name}" for name in ("spam", "more", "honest"))


@pytest.fixture(autouse=True)
def site(db):
    add_pages({SPAM: distinct(1), MORE: distinct(2), HONEST: distinct(3, "")})


def test_a_ban_takes_the_page_out_and_undoing_it_puts_it_back_in_the_queue(admin_user, client):
    ban = decide(admin_user, "ban_page", SPAM)
    catch_up()
    assert SPAM not in found("herons")
    assert client.get("/cached", {"url": SPAM}).status_code == 404
    assert Url.objects.get(pk=id_of(SPAM)).due_at is None
    assert (waiting(), flags.signal_names(id_of(SPAM))) == ({MORE}, ["hidden_text"])

    assert decisions.undo(admin_user, ban.pk)
    assert not decisions.undo(admin_user, ban.pk)
    catch_up()
    assert SPAM in found("herons")
    assert client.get("/cached", {"url": SPAM}).status_code == 200
    assert waiting() == {SPAM, MORE}


def test_who_and_why_outlast_the_account(admin_user):
    decide(admin_user, "ban_page", SPAM, reason="Loans")
    admin_user.delete()
    decision = Decision.objects.get()
    assert (decision.reviewer_name, decision.reason) == ("admin", "Loans")


@pytest.mark.parametrize("action", ["ban_page", "ban_site"])
def test_a_ban_survives_a_clean_recrawl_a_reindex_and_the_page_going(admin_user, action):
    decide(admin_user, action, SPAM)
    add_pages({SPAM: distinct(1, "")})
    rebuilding.rebuild()
    assert SPAM not in found("herons")
    add_pages({SPAM: ""}, status=410)
    add_pages({SPAM: distinct(1, "")})
    assert SPAM not in found("herons")


def test_a_page_that_was_gone_when_it_was_banned_comes_back_banned(admin_user):
    decide(admin_user, "clear_page", SPAM)
    add_pages({SPAM: ""}, status=410)
    decide(admin_user, "ban_page", SPAM)
    add_pages({SPAM: distinct(1, "")})
    assert standing(SPAM) == Standing.BANNED


def test_a_cleared_page_stays_cleared_through_edits_and_going_away(admin_user):
    decide(admin_user, "clear_page", SPAM)
    add_pages({SPAM: distinct(7, f"<p hidden>{BAIT} 2027</p>")})
    assert standing(SPAM) == Standing.GOOD
    add_pages({SPAM: ""}, status=410)
    add_pages({SPAM: distinct(8)})
    assert (standing(SPAM), flags.signal_names(id_of(SPAM))) == (Standing.GOOD, [])


@pytest.mark.parametrize("action", ["clear_page", "clear_site"])
@pytest.mark.parametrize(
    ("addition", "signal"),
    [(STUFFED, "keyword_stuffing"), ("<p hidden>viagra and cialis pills</p>", "hidden_text")],
)
def test_a_cleared_page_returns_with_new_evidence(admin_user, action, addition, signal):
    decide(admin_user, action, SPAM)
    add_pages({SPAM: distinct(1, HIDDEN + addition)})
    assert SPAM in waiting()
    assert flags.signal_names(id_of(SPAM)) == [signal]


def test_undoing_a_site_ban_restores_each_page_to_what_it_was(admin_user):
    decide(admin_user, "ban_page", SPAM)
    ban = decide(admin_user, "ban_site", MORE)
    catch_up()
    assert (found("herons"), waiting(), Site.objects.get().status) == ([], set(), "banned")
    decisions.undo(admin_user, ban.pk)
    assert list(map(standing, (SPAM, MORE, HONEST))) == [
        Standing.BANNED,
        Standing.FLAGGED,
        Standing.GOOD,
    ]


def test_clearing_a_site_lifts_all_its_bans_until_that_is_undone(admin_user):
    decide(admin_user, "ban_page", SPAM)
    decide(admin_user, "ban_site", MORE)
    pardon = decide(admin_user, "clear_site", MORE)
    assert set(map(standing, (SPAM, MORE, HONEST))) == {Standing.GOOD}
    decisions.undo(admin_user, pardon.pk)
    assert set(map(standing, (SPAM, MORE, HONEST))) == {Standing.BANNED}


def test_a_decision_whose_process_died_is_finished_by_the_next_survey(admin_user, monkeypatch):
    monkeypatch.setattr(decisions, "enforce", lambda decision: None)
    decide(admin_user, "ban_site", SPAM)
    catch_up()
    assert found("herons") == []


def test_a_signal_is_judged_once_for_a_page_and_not_by_undone_decisions(admin_user):
    decide(admin_user, "ban_page", SPAM)
    decide(admin_user, "ban_page", SPAM)
    pardon = decide(admin_user, "clear_page", MORE)
    assert records()["hidden_text"].percent == 50
    decisions.undo(admin_user, pardon.pk)
    assert records()["hidden_text"] == Record("hidden_text", upheld=1, cleared=0)
