"""Looking for an owner's token in a file or a meta tag, now and from time to time."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.extraction.document import UnreadableError
from portal.extraction.encoding import decode
from portal.frontier import reasons
from portal.frontier.scope import place_of
from portal.net.fetch import Client, FetchError
from portal.runtime import bulk
from portal.webmasters import reach
from portal.webmasters.models import Claim
from portal.webmasters.submitting.answers import Answer

# The name does not hold the token, so a server that echoes addresses proves nothing.
FILE_NAME = "boreal-verification.txt"
META_NAME = "boreal-verification"

CHECK_EVERY = timedelta(days=1)
RETRY_EVERY = timedelta(hours=3)
GRACE = timedelta(days=4)  # since the proof was last seen, for a server that does not answer
UNPROVEN_KEPT_FOR = timedelta(days=30)
AT_ONCE = 16  # checks, which is also how many one round makes

_GONE = (404, 410)
_WORDS = {
    "absent": _("The server answers, but the code is not there."),
    "status": _("The server answers with HTTP %(status)d."),
    "elsewhere": _("It redirects to another site or folder, which proves nothing."),
    "private_address": Answer.PRIVATE.label,
}

logger = logging.getLogger(__name__)


class Fault(NamedTuple):
    url: str
    cause: str  # one of FetchError's, or a key of _WORDS
    status: int = 0

    @property
    def is_final(self) -> bool:
        """Whether the server said that the proof is not there, rather than failing to say."""
        return self.cause in ("absent", "elsewhere") or self.status in _GONE

    @property
    def in_words(self) -> str:
        if self.cause in _WORDS:
            return str(_WORDS[self.cause]) % {"status": self.status}
        return reasons.in_words(self.cause)


def check(claim: Claim) -> None:
    """Look now, while the owner waits. Raises reach.BusyError."""
    client = reach.client_for([claim.folder])
    with reach.waiting_on_others():
        faults = _look(claim, client)
    _record(claim, faults)


def check_some_due() -> bool:
    """Returns whether more may be due."""
    now = timezone.now()
    with bulk.writing():  # so that no other worker takes the same
        claims = list(Claim.objects.filter(check_at__lte=now).order_by("check_at")[:AT_ONCE])
        taken = Claim.objects.filter(id__among=[claim.id for claim in claims])
        taken.update(check_at=now + RETRY_EVERY)
    client = reach.client_for([claim.folder for claim in claims])
    with ThreadPoolExecutor(AT_ONCE, "proof") as pool:
        for claim, faults in zip(claims, pool.map(lambda c: _look(c, client), claims), strict=True):
            _record(claim, faults)
    return len(claims) == AT_ONCE


def forget_old() -> None:
    with bulk.writing():
        before = timezone.now() - UNPROVEN_KEPT_FOR
        Claim.objects.filter(seen_at=None, created_at__lt=before).delete()


def _record(claim: Claim, faults: list[Fault]) -> None:
    now, was_proven = timezone.now(), claim.is_proven
    if not faults:
        claim.is_proven, claim.seen_at, claim.check_at = True, now, now + CHECK_EVERY
    elif not claim.seen_at or now - claim.seen_at > GRACE or all(f.is_final for f in faults):
        claim.is_proven, claim.check_at = False, None
    elif was_proven:
        claim.check_at = now + RETRY_EVERY
    claim.faults = faults
    fields = {name: getattr(claim, name) for name in ("is_proven", "seen_at", "check_at", "faults")}
    with bulk.writing():
        Claim.objects.filter(id=claim.id).update(**fields)  # it may have been given up meanwhile
    if claim.is_proven != was_proven:
        outcome = "proven" if claim.is_proven else "no longer proven"
        logger.info("Ownership of %s by user %s is %s", claim, claim.user_id, outcome)


def _look(claim: Claim, client: Client) -> list[Fault]:
    """Empty if either proof is there."""
    file, folder = claim.folder + FILE_NAME, place_of(claim.folder)
    ways: list[tuple[str, Callable[[str], bool], Callable[[str], list[str]]]] = [
        (file, lambda target: place_of(target) == place_of(file), _file_lines),
        (claim.folder, lambda target: place_of(target).startswith(folder), _meta_contents),
    ]
    faults = []
    for url, may_follow, tokens_in in ways:
        try:
            reply = client.get(url, may_follow)
        except FetchError as error:
            faults.append(Fault(url, error.cause))
            continue
        if reply.status != 200:
            faults.append(Fault(url, "status", reply.status))
        elif claim.token in tokens_in(decode(reply.body, reply.content_type)):
            return []
        else:
            faults.append(Fault(url, "absent"))
    return faults


def _file_lines(text: str) -> list[str]:
    """A line for each owner. A page that is served for any address may quote its visitors."""
    return [] if "<" in text else [line.strip() for line in text.splitlines()]


def _meta_contents(markup: str) -> list[str]:
    """From the head alone: visitors' comments end up in the body."""
    from portal.extraction.html import parse

    try:
        tree, _root = parse(markup)
    except UnreadableError:
        return []
    tags = tree.css(f'head > meta[name="{META_NAME}" i]')
    return [(tag.attributes.get("content") or "").strip() for tag in tags]
