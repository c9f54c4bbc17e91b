"""Handing the stages what a crawler would, for tests that need no network."""

from django.utils import timezone

from portal.corpus import repository
from portal.frontier.models import Url
from portal.net.urls import id_of
from portal.runtime.compression import compress
from tests.support.corpus import catch_up


def deliver(address, body="", *, status=200, headers=None, at=None, problem=""):
    """Store the answer to a visit, and leave it unread."""
    headers = {"content-type": "text/html; charset=utf-8"} | (headers or {})
    status = 0 if problem else status
    compressed = compress(body.encode())
    fetched = repository.Fetched(id_of(address), at or timezone.now(), status, headers, compressed)
    fetched.problem = problem
    repository.store([fetched])


def visit(address, body="", **answer):
    """Take the answer to a visit up to searchable, and return the URL's row."""
    deliver(address, body, **answer)
    catch_up()
    return row(address)


def row(address):
    return Url.objects.filter(id=id_of(address)).first()
