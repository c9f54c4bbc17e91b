from typing import Any

from django.db import models
from django.db.models import Q

# Words on at least this many pages have an index of their own, so that the commonest words with
# a prefix are found without reading the millions that occur once.
TIERS = (200, 10)


class BytewiseTextField(models.TextField):
    """Text that sorts by code point on every database, so that a prefix is a range."""

    def db_parameters(self, connection: Any) -> Any:
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}


class Word(models.Model):
    """One spelling of a word, and how many pages that are not banned have it in title or text.

    Every page has the empty word, which so counts them.
    """

    folded = BytewiseTextField()
    spelling = BytewiseTextField()
    pages = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["folded", "spelling"], name="word_key")]
        indexes = [
            models.Index(
                fields=["folded", "spelling", "pages"],
                condition=Q(pages__gte=least),
                name=f"word_on_{least}_pages",
            )
            for least in TIERS
        ]


class Tally(models.Model):
    """What a batch of pages adds to the counts and takes from them, until it is merged."""

    packed = models.BinaryField()
    can_wait = models.BooleanField()  # it only adds, so nothing wrong is suggested meanwhile


class Uncounted(models.Model):
    """A range of page ids that a recount has yet to reach. Both ends belong to it."""

    first = models.BigIntegerField()
    last = models.BigIntegerField()
