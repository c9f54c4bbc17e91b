"""Checking that a key stands in its file."""

from datetime import timedelta
from http import HTTPStatus

from django.utils import timezone

from portal.extraction.encoding import decode
from portal.frontier.scope import place_of, site_host_of
from portal.net.fetch import FetchError
from portal.net.urls import id_of
from portal.runtime import bulk, ratelimit
from portal.webmasters import reach
from portal.webmasters.indexnow.protocol import Notice, RefusalError
from portal.webmasters.limits import HOUR, try_later
from portal.webmasters.models import IndexNowKey
from portal.webmasters.ownership.proofs import FILE_NAME, Fault

TRUSTED_FOR = timedelta(days=1)
CHECKS_OF_A_VISITOR = 30  # in an hour
CHECKS_OF_A_HOST = 60  # more than one visitor can spend to keep its owner out


def verify(notice: Notice, visitor: str) -> None:
    """Raises RefusalError or reach.BusyError."""
    if FILE_NAME in notice.key_location.lower():  # it looks like a key, and anyone can read it
        raise RefusalError(HTTPStatus.FORBIDDEN, f"{FILE_NAME} is public, so it holds no key.")
    key_id, now = id_of(f"{notice.key} {notice.key_location}"), timezone.now()
    if IndexNowKey.objects.filter(id=key_id, found_at__gt=now - TRUSTED_FOR).exists():
        return
    host = site_host_of(notice.key_location)
    verdict = ratelimit.allow("key-check", visitor, CHECKS_OF_A_VISITOR, HOUR)
    verdict = verdict and ratelimit.allow("key-check-host", host, CHECKS_OF_A_HOST, HOUR)
    if not verdict:
        raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, try_later(verdict.wait), verdict.wait)
    if fault := _look_for(notice):
        raise RefusalError(HTTPStatus.FORBIDDEN, f"{notice.key_location}: {fault.in_words}")
    with bulk.writing():
        IndexNowKey(key_id, now).save()


def forget_old() -> None:
    with bulk.writing():
        IndexNowKey.objects.filter(found_at__lt=timezone.now() - TRUSTED_FOR).delete()


def _look_for(notice: Notice) -> Fault | None:
    url = notice.key_location
    client = reach.client_for([url])
    try:
        with reach.waiting_on_others():
            reply = client.get(url, may_follow=lambda target: place_of(target) == place_of(url))
    except FetchError as error:
        return Fault(url, error.cause)
    if reply.status != 200:
        return Fault(url, "status", reply.status)
    # The whole file, since an error page may well repeat the address that was asked for.
    is_there = decode(reply.body, reply.content_type).strip() == notice.key
    return None if is_there else Fault(url, "absent")
