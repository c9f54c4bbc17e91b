import fcntl
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from portal.runtime import processes
from portal.runtime.models import Lease, Process

pytestmark = pytest.mark.django_db


def held_by_another(**fields):
    Lease.objects.create(name="job", holder=Process.objects.create(name="other", **fields))


def can_take():
    with processes.lease("job") as granted:
        return granted


def test_a_neighbours_lease_is_free_the_moment_that_it_dies(data_folder):
    held_by_another(seen_at=timezone.now() - timedelta(hours=1))
    (data_folder / "processes").mkdir()
    with (data_folder / "processes" / "other").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert not can_take()
        Process.objects.update(seen_at=timezone.now())
    assert can_take()
    assert not Lease.objects.exists()


def test_another_machines_lease_is_free_when_its_heartbeat_has_stopped():
    held_by_another()
    assert not can_take()
    Process.objects.update(seen_at=timezone.now() - processes.SILENCE_OF_THE_DEAD)
    assert can_take()


def test_a_lease_that_cannot_be_given_back_is_freed_all_the_same(monkeypatch):
    monkeypatch.setattr(processes, "_me", None)
    holder = processes.current()
    Lease.objects.create(name="job", holder_id=holder)
    with pytest.raises(OperationalError), processes.letting_go():
        raise OperationalError("the connection is lost")
    processes.reap()
    assert not Lease.objects.exists()
