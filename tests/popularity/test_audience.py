import math
import random
import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.db.models import F
from django.utils import timezone

from portal.popularity import audience, retention, statistics, votes
from portal.popularity.models import FruitlessQuery, Salt, Seen, SiteDay, SiteQuery, Votes
from tests.support.rows import save_page


@pytest.fixture
def pages(db, settings):
    settings.COUNT_CLICKS = True
    return [save_page(f"https://site{number // 2}.example/{number}") for number in range(8)]


@pytest.fixture
def ids(pages):
    return [page.pk for page in pages]


def visit(visitor, ids, index=None, seconds_away=None, query="jaguar"):
    token = audience.shown(query, ids, 1, visitor)
    if index is not None:
        assert audience.clicked(token, index, visitor)
    if seconds_away is not None:
        assert audience.clicked(token, index, visitor, seconds_away)


def next_day():
    audience.flush()
    Salt.objects.update(made_at=F("made_at") - timedelta(days=1))


def boosts(query="jaguar"):
    audience.flush()
    return audience.boosts(query)


def all_rows():
    tables = apps.get_app_config("popularity").get_models()
    return [row for table in tables for row in table.objects.values_list()]


def test_a_result_that_people_stay_on_rises_and_one_they_leave_sinks(ids):
    for visitor in "abcd":
        visit(visitor, ids, 0, seconds_away=3)
        visit(visitor, ids, 1, seconds_away=120)
    found = boosts("  JÁGUAR ")
    assert found[ids[1]] > 0 > found[ids[0]]
    assert boosts("puma") == {}


@pytest.mark.parametrize("seconds_away", [None, 1])
def test_one_visitor_moves_nothing_even_day_after_day(ids, seconds_away):
    for _ in range(3):
        for query in ["jaguar", "Jaguar ", "jàguar"] * 5:
            visit("a", ids, 7, seconds_away, query)
            audience.flush()
        next_day()
    assert boosts() == {}


def test_a_return_counts_the_same_when_it_is_saved_before_its_click(ids):
    visit("a", ids, 0)
    token = audience.shown("jaguar", ids, 1, "b")
    audience.clicked(token, 0, "b", 2)
    audience.flush()
    audience.clicked(token, 0, "b")
    assert boosts()[ids[0]] == pytest.approx(-1 / (1 + votes.DOUBT))


def test_only_what_was_lately_shown_to_a_visitor_can_be_clicked(ids, monkeypatch):
    token = audience.shown("jaguar", ids[:2], 1, "a")
    other = audience.shown("jaguar", ids, 1, "a")
    spliced = other.partition(".")[0] + "." + token.partition(".")[2]
    assert audience.clicked(token, 1, "a")
    assert not any(audience.clicked(token, index, "a") for index in (-1, 2))
    assert not any(audience.clicked(bad, 0, "a") for bad in (spliced, "", ".", "é\udc80.é"))
    assert not audience.clicked(token, 0, "b")
    monkeypatch.setattr(audience, "TOKEN_LIFE", -1)
    assert not audience.clicked(token, 0, "a")


def simulate(ids, stuffer_clicks):
    """The DCG and order of a ranking that starts worst first, after visitors with position bias."""
    dice = random.Random(4)
    quality = {page: (place + 1) / len(ids) for place, page in enumerate(ids)}
    ranking = ids
    for day in range(8):
        for _ in range(stuffer_clicks):
            visit("stuffer", ranking, ranking.index(ids[0]))
            visit("stuffer", ranking, ranking.index(ids[-1]), seconds_away=1)
        for person in range(40):
            for index, page in enumerate(ranking):
                looks = dice.random() < 1 / (index + 1)
                if looks and dice.random() < 0.2 + 0.6 * quality[page]:
                    stays = dice.random() < quality[page]
                    visit(f"{day} {person}", ranking, index, 300 if stays else 4)
        next_day()
        found = boosts()
        ranking = sorted(ids, key=lambda page: 0.01 * ids.index(page) - found.get(page, 0))
    return ranking


@pytest.mark.parametrize("stuffer_clicks", [0, 100])
def test_visitors_with_position_bias_improve_a_ranking_whatever_a_stuffer_does(ids, stuffer_clicks):
    def gain(order):
        return sum(ids.index(page) / math.log2(place + 2) for place, page in enumerate(order))

    ranking = simulate(ids, stuffer_clicks)
    assert gain(ranking) > 0.93 * gain(ids[::-1]) > 1.3 * gain(ids)
    assert ids[0] in ranking[4:]
    assert ids[-1] in ranking[:3]


def test_a_search_writes_nothing_and_reads_once(ids, django_assert_num_queries):
    with django_assert_num_queries(1):
        audience.boosts("jaguar")
        visit("a", ids, 0, 1)


def test_the_operator_can_turn_it_all_off(ids, settings):
    visit("a", ids, 0)
    visit("b", ids, 0)
    token = audience.shown("jaguar", ids, 1, "c")
    assert boosts()
    settings.COUNT_CLICKS = False
    assert audience.shown("jaguar", ids, 1, "c") == ""
    assert not audience.clicked(token, 0, "c")
    assert not audience.waiting
    assert boosts() == {}


def test_an_owner_sees_totals_at_once_and_a_query_once_enough_visitors_share_it(pages, ids):
    site = pages[0].site_id
    for first_position in range(1, 7):
        audience.shown("my rare illness", ids[:1], first_position, "a")
    for visitor in "abcd" * 2:
        visit(visitor, ids, 1)
    audience.flush()
    today = timezone.now().date()
    assert statistics.daily(site, 2) == [(today - timedelta(1), 0, 0), (today, 6 + 4 * 2, 4)]
    assert statistics.queries(site) == []
    visit("e", ids, query="Jaguar")
    audience.flush()
    assert statistics.queries(site) == [("jaguar", 5, 4)]


def test_the_operator_sees_what_found_nothing(ids):
    for visitor, query in [("a", "Dodo"), ("a", "dodo"), ("b", "do\0do\udc80"), ("b", "x" * 900)]:
        visit(visitor, [], query=query)
    visit("a", ids)
    audience.flush()
    assert statistics.fruitless() == [("dodo", 2)]


def test_a_click_on_a_page_deleted_meanwhile_is_dropped(pages, ids):
    visit("a", ids, 0)
    visit("b", ids, 0)
    pages[0].site.delete()
    assert boosts() == {}


def test_events_outlive_a_database_that_refuses_them(ids):
    def refuse(execute, sql, *rest):
        if "popularity_siteday" in sql:
            raise OperationalError("disk full")
        return execute(sql, *rest)

    visit("a", ids, 0)
    visit("b", ids, 0)
    with connection.execute_wrapper(refuse), pytest.raises(OperationalError):
        audience.flush()
    assert boosts()[ids[0]] == pytest.approx(1 / (1 + votes.DOUBT))


def test_no_address_is_stored_and_everything_is_forgotten_in_its_time(ids):
    for visitor in ("203.0.113.7", "203.0.113.8"):
        visit(visitor, ids, 0)
        visit(visitor, [], query="dodo")
    audience.flush()
    rows = all_rows()
    assert "203.0.113" not in repr(rows)
    retention.forget_old()
    assert len(all_rows()) == len(rows)

    Salt.objects.update(made_at=timezone.now() - timedelta(hours=23))
    retention.forget_old()
    assert (Salt.objects.count(), Seen.objects.count(), Votes.objects.count()) == (0, 0, 1)

    for table, days in [(SiteQuery, 30), (FruitlessQuery, 30), (SiteDay, 400)]:
        table.objects.update(day=timezone.now().date() - timedelta(days))
    Votes.objects.update(clicks=votes.weight(1, time.time() - 5 * votes.HALF_LIFE))
    retention.forget_old()
    assert all_rows() == []


ENDING_WORKER = """
import multiprocessing, django
django.setup()
from django.core.management import call_command
from django.db import connection
from portal.popularity import audience, statistics

def serve():
    audience.start_flushing()
    audience.shown("dodo", [], 1, "a")

call_command("migrate", verbosity=0, skip_checks=True)
connection.close()
audience.FLUSH_EVERY = 600
worker = multiprocessing.get_context("fork").Process(target=serve)
worker.start()
worker.join()
print(statistics.fruitless())
"""


def test_a_web_worker_saves_what_waits_when_it_ends(tmp_path, pytestconfig):
    environment = {"BOREAL_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "portal.settings"}
    command = [sys.executable, "-c", ENDING_WORKER]
    printed = subprocess.check_output(
        command, env=environment, cwd=pytestconfig.rootpath, text=True, timeout=120
    )
    assert printed == "[('dodo', 1)]\n"
