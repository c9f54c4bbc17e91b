from typing import NamedTuple

import orjson
from django.db import models
from django.db.models import Q

from portal.corpus.models.repository import Response
from portal.frontier.models import Site, Url
from portal.runtime.compression import compress, decompress


class Standing(models.IntegerChoices):
    GOOD = 0
    FLAGGED = 1  # demoted, and passes no popularity, until someone decides
    BANNED = 2  # in no result, but kept so that the ban can be undone


class Reach(models.IntegerChoices):
    """Which searches find a page that may be a copy of another."""

    EVERYWHERE = 0
    OWN_SITE = 1  # the copy that is kept is on another site
    NOWHERE = 2


class Page(models.Model):
    """The document index: what a search needs to know of each of its candidates."""

    url = models.OneToOneField(Url, models.CASCADE, primary_key=True, related_name="page")
    address = models.TextField()
    site = models.ForeignKey(Site, models.CASCADE, related_name="pages")
    response = models.ForeignKey(
        Response, models.DO_NOTHING, null=True, db_index=False, db_constraint=False
    )
    domain = models.CharField(max_length=255)
    title = models.TextField()
    language = models.CharField(max_length=8)
    filetype = models.CharField(max_length=8)
    word_count = models.IntegerField()
    first_crawled_at = models.DateTimeField()
    crawled_at = models.DateTimeField()
    noarchive = models.BooleanField(db_default=False)
    nosnippet = models.BooleanField(db_default=False)
    canonical = models.BigIntegerField(null=True)  # the id of the URL that it declares

    pagerank = models.FloatField(db_default=0)  # sums to 1 over the corpus
    popularity = models.FloatField(db_default=0)  # PageRank on the scale of 0 to 1 that ranks
    standing = models.SmallIntegerField(choices=Standing, db_default=Standing.GOOD)
    reach = models.SmallIntegerField(choices=Reach, db_default=Reach.EVERYWHERE)
    copies = models.IntegerField(db_default=0)  # how many other addresses it stands for
    topics = models.BinaryField()  # what folders need, worked out once

    class Meta:
        indexes = [
            models.Index(
                fields=["canonical"], condition=Q(canonical__isnull=False), name="page_canonical"
            )
        ]

    def __str__(self) -> str:
        return self.address


class Content(NamedTuple):
    description: str
    text: str  # the main text, a line for each block
    margins: str
    headings: list[str]
    emphasis: list[str]

    def pack(self) -> bytes:
        return compress(orjson.dumps(tuple(self)))

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> "Content":
        return cls(*orjson.loads(decompress(packed)))


class PageText(models.Model):
    """A page's words, apart from its row so that ranking does not read past them."""

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="text")
    digest = models.BigIntegerField()  # of all that is indexed: equal means nothing to do
    packed = models.BinaryField()

    @property
    def content(self) -> Content:
        return Content.unpack(self.packed)


class Change(models.Model):
    """A page whose posting lists are out of date, or that is gone.

    The indexer deletes the rows that it read, after its commit, so a change made in between is
    another row and is not lost.
    """

    page_id = models.BigIntegerField()
    # Only anchor text or popularity changed: gather these, and add the page again once.
    can_wait = models.BooleanField()
    noted_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["can_wait", "id"], name="change_order")]
