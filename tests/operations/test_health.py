from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from portal.corpus import changes
from portal.corpus.models import Arrival, Change
from portal.corpus.sites import name_site
from portal.frontier.models import Host, Site
from portal.operations import chores
from portal.operations.models import Chore
from portal.pipeline.leases import INDEXER_LEASE
from portal.runtime import marks
from portal.runtime.marks import Event
from portal.runtime.models import Lease, Mark, Process
from tests.support.servers import page
from tests.support.visits import deliver, visit

pytestmark = pytest.mark.django_db

HOME = "http://site.localhost/"


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def running(*roles, since=3600):
    """Processes on another machine, with a fresh heartbeat. Returns the last."""
    made = [Process(f"far-{r}-{n}", r, started_at=ago(since)) for n, r in enumerate(roles)]
    return Process.objects.bulk_create(made)[-1]


def waiting(stage, seconds):
    site = name_site(HOME)
    if stage == "read":
        deliver(HOME, page("Home"))
    elif stage in ("index", "settle"):
        changes.note([1], can_wait=stage == "settle")
    elif stage == "chores":
        chores.ask([site.id], Chore.Kind.RECRAWL)
    Site.objects.update(due_at=ago(seconds) if stage == "crawl" else None)
    Arrival.objects.update(arrived_at=ago(seconds))
    Change.objects.update(noted_at=ago(seconds))
    Chore.objects.update(asked_at=ago(seconds))


@pytest.fixture
def failing(client):
    def failing():
        response = client.get("/healthz")
        assert response.status_code == (503 if response.json()["failing"] else 200)
        return response.json()["failing"]

    return failing


STAGES = ["crawl", "read", "index", "settle", "chores"]


def test_an_empty_portal_is_healthy_under_any_host(client, django_assert_max_num_queries):
    with django_assert_max_num_queries(8):
        response = client.get("/healthz", headers={"host": "10.0.0.7:8000"})
    assert (response.status_code, response.json()) == (200, {"status": "ok", "failing": []})
    assert "no-store" in response["Cache-Control"]


def test_a_finished_crawl_is_healthy_with_the_web_server_alone(failing):
    name_site(HOME)
    visit(HOME, page("Home"))
    Process.objects.all().delete()
    for mark in Mark.objects.all():
        Mark.objects.filter(pk=mark.pk).update(at=mark.at - timedelta(hours=1))
    running("web")
    assert failing() == []


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize(
    ("roles", "seconds", "stalls"),
    [
        (["web"], 5, False),
        (["web"], 40, True),
        (["crawler", "worker", "scheduler"], 40, False),
        (["crawler", "worker", "scheduler"], 130, True),
    ],
)
def test_a_stage_stalls_sooner_when_its_process_is_gone(failing, stage, roles, seconds, stalls):
    running(*roles)
    waiting(stage, seconds)
    assert failing() == ([stage] if stalls else [])


@pytest.mark.parametrize(
    ("stage", "event"), [("crawl", Event.FETCHED), ("read", Event.READ), ("index", Event.INDEXED)]
)
def test_a_long_backlog_that_moves_is_healthy(failing, stage, event):
    running("crawler", "worker")
    waiting(stage, 3000)
    marks.record(event, ago(10))
    assert failing() == []


def test_time_that_the_portal_was_off_is_no_stall(failing):
    running("up", "web", since=2)
    waiting("crawl", 86_400)
    assert failing() == []


def test_a_crawl_command_beside_the_web_server_needs_no_scheduler(failing):
    running("web", "crawl", "run crawler", "worker")
    waiting("settle", 3000)
    waiting("crawl", 40)
    assert failing() == []


def test_a_slow_document_is_progress(failing):
    waiting("read", 300)
    Arrival.objects.update(worker=running("worker"))
    assert failing() == []


@pytest.mark.parametrize("stage", ["index", "read"])
def test_a_rebuild_is_progress_even_if_it_takes_the_only_worker(failing, stage):
    waiting(stage, 3000)
    Lease.objects.create(name=INDEXER_LEASE, holder=running("worker"))
    assert failing() == []


def test_a_rebuild_does_not_excuse_an_idle_worker(failing):
    waiting("read", 3000)
    Lease.objects.create(name=INDEXER_LEASE, holder=running("worker", "worker"))
    assert failing() == ["read"]


def test_a_crawler_that_meets_only_dead_hosts_is_at_work(failing):
    running("crawler")
    waiting("crawl", 3000)
    Host.objects.create(name="dead.localhost", quiet_until=ago(5))
    assert failing() == []


def test_a_full_disk_fails(failing, settings):
    settings.DISK_RESERVE_MB = 10**12
    assert failing() == ["disk"]


def test_an_engine_that_does_not_answer_fails(failing, settings):
    settings.OPENSEARCH_URL = ""
    (settings.DATA_DIR / "index").mkdir()
    (settings.DATA_DIR / "index" / "live").write_text("damaged")
    assert failing() == ["engine"]


def test_a_database_that_fails_is_named_and_no_more(client):
    def refuse(*_):
        raise OperationalError("no route to db.internal")

    with connection.execute_wrapper(refuse):
        response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"status": "failing", "failing": ["database"]}
