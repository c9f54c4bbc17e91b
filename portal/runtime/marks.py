"""When the corpus last changed, and when each recurring job last did its work."""

from datetime import UTC, datetime
from enum import StrEnum

from django.utils import timezone

from portal.runtime import bulk
from portal.runtime.models import Mark

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


class Event(StrEnum):
    FETCHED = "fetched"
    READ = "read"
    INDEXED = "indexed"
    CORPUS_CHANGED = "corpus changed"
    SETTLING_BEGAN = "settling began"  # of the last settling that came to its end
    SETTLED = "settled"
    TIDIED = "tidied"


def record(event: Event, at: datetime | None = None) -> None:
    bulk.insert(Mark, ["name", "at"], [(event, at or timezone.now())], key=["name"], replace=["at"])


def latest() -> dict[Event, datetime]:
    recorded = dict(Mark.objects.values_list("name", "at"))
    return {event: recorded.get(event, NEVER) for event in Event}
