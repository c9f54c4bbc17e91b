"""From the entries of a pasted list to a stored submission, with an answer for each."""

import re
from datetime import timedelta

from django.utils import timezone

from portal.net import urls
from portal.runtime import bulk
from portal.webmasters import spellings
from portal.webmasters.models import Submission
from portal.webmasters.submitting import intake, pasted, visits
from portal.webmasters.submitting.answers import Answer, Line

KEPT_FOR = timedelta(days=30)
_LONGEST_SHOWN = 200
_CREDENTIALS = re.compile(r"(?:(?<=//)|^)[^/]*@")


def take(entries: list[str]) -> Submission:
    """Raises reach.BusyError."""
    submission = Submission()  # dated before any visit that it causes
    lines = [_read(typed) for typed in entries]
    addresses = spellings.as_crawled([(line.typed, line.address) for line in lines if line.address])
    answers = intake.submit({a: intake.kind_of(a) for a in addresses}, visits.STRANGER)
    answered = (Line("", address, answers[address]) for address in addresses)
    lines = [next(answered) if line.address else line for line in lines]
    submission.lines = list(dict.fromkeys(lines))
    with bulk.writing():
        submission.save(force_insert=True)
    return submission


def _read(typed: str) -> Line:
    shown = _CREDENTIALS.sub("…@", typed[: urls.MAX_LENGTH])[:_LONGEST_SHOWN]  # keep no password
    if not pasted.looks_like_address(typed):
        return Line(shown, "", Answer.MALFORMED)
    try:
        return Line(shown, urls.from_typed(typed), "")
    except urls.BadUrlError as error:
        return Line(shown, "", error.cause)


def forget_old() -> None:
    with bulk.writing():
        Submission.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
