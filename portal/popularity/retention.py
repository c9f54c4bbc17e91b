"""How long what is known of the audience is kept."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from portal.popularity import votes
from portal.popularity.models import FruitlessQuery, Salt, Seen, SiteDay, SiteQuery, Votes
from portal.runtime import bulk, ratelimit

SALT_LIFE = timedelta(hours=23)  # checked every hour, so gone within a day
QUERY_LIFE = timedelta(days=30)
TOTALS_LIFE = timedelta(days=400)
FADED = 0.05  # the part of one click that is no longer worth a row
ROWS_PER_TRANSACTION = 5000


def forget_old() -> None:
    """Delete all that has had its time. The scheduler calls this every hour."""
    now = timezone.now()
    with bulk.writing():
        forget_visitors()
    ratelimit.forget_ended()
    _delete(SiteQuery.objects.filter(day__lte=now.date() - QUERY_LIFE))
    _delete(FruitlessQuery.objects.filter(day__lte=now.date() - QUERY_LIFE))
    _delete(SiteDay.objects.filter(day__lte=now.date() - TOTALS_LIFE))
    _delete(Votes.objects.filter(clicks__lt=FADED * votes.worth(now.timestamp())))


def forget_visitors() -> None:
    """Once the salt is old, delete it and every hash made with it."""
    if Salt.objects.filter(made_at__lte=timezone.now() - SALT_LIFE).delete()[0]:
        Seen.objects.all().delete()


def _delete(rows: QuerySet) -> None:
    while ids := list(rows.values_list("pk", flat=True)[:ROWS_PER_TRANSACTION]):
        with bulk.writing():
            rows.filter(pk__among=ids).delete()
