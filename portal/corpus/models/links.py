from django.db import models

from portal.frontier.models import Url


class Outlinks(models.Model):
    """All the links of one URL, in one row: a row for each link would be most of a crawl's cost.

    A URL that is marked noindex has links without being a page.
    """

    source = models.OneToOneField(Url, models.CASCADE, primary_key=True, related_name="outlinks")
    domain = models.CharField(max_length=255)
    # Distinct URL ids, as little-endian 64-bit integers.
    endorsed = models.BinaryField()
    unendorsed = models.BinaryField()
    anchors = models.BinaryField()  # the ids of the Anchor rows that it counts in, likewise
    voting = models.BooleanField()  # whether those are counted now: a flagged page's are not


class Anchor(models.Model):
    """The words that one domain uses for its links to one URL, however many pages repeat them."""

    id = models.BigIntegerField(primary_key=True)  # a hash of the next three
    target = models.BigIntegerField(db_index=True)
    domain = models.CharField(max_length=255)
    text = models.TextField()
    pages = models.IntegerField()  # those whose links count: with none, the row is no vote
    holders = models.IntegerField(db_default=1)  # flagged and banned pages too
