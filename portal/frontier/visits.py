"""Counting each site's answers, for its owner's chart and the operator's."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from portal.frontier.models import VisitCount
from portal.runtime import bulk

KEPT_FOR = timedelta(days=90)

Answer = VisitCount.Answer
_BY_CLASS = {2: Answer.OK, 3: Answer.REDIRECT, 4: Answer.CLIENT_ERROR, 5: Answer.SERVER_ERROR}


def count(visits: Iterable[tuple[int, datetime, int]]) -> None:
    """Add visits, each a site's id, a time and an HTTP status (0 for no answer)."""
    counts = Counter(
        (site_id, at.replace(minute=0, second=0, microsecond=0), _answer(status))
        for site_id, at, status in visits
    )
    key = ["site", "hour", "answer"]
    rows = [(*group, number) for group, number in counts.items()]
    bulk.insert(VisitCount, [*key, "count"], rows, key=key, add=["count"])


def forget_old() -> None:
    VisitCount.objects.filter(hour__lt=timezone.now() - KEPT_FOR).delete()


def _answer(status: int) -> str:
    return Answer.UNCHANGED if status == 304 else _BY_CLASS.get(status // 100, Answer.NONE)
