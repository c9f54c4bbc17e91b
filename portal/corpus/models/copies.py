"""The fingerprint index."""

from django.db import models
from django.db.models import Q

from portal.corpus.models.pages import Page


class Print(models.Model):
    """A page's fingerprint, and the group of copies that it is in."""

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="print")
    active = models.BooleanField()  # a banned page's waits for the ban to be undone
    group = models.BigIntegerField(null=True)  # the id of one of the members that bind it
    binds = models.BooleanField()  # whether its group might fall apart without it

    # The fields of portal.corpus.fingerprints.Fingerprint.
    digest = models.BigIntegerField()
    headline = models.SmallIntegerField()
    site_last = models.BooleanField()
    length = models.IntegerField()
    sketch = models.BinaryField()
    title = models.BinaryField()
    vocabulary = models.BinaryField()
    counts = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(
                fields=["group", "page"], condition=Q(group__isnull=False), name="print_group"
            )
        ]


class Bucket(models.Model):
    """The pages whose fingerprints have one digest, or one band, in common."""

    # Never automatic, but only this type makes SQLite keep the rows in one tree, by their key.
    key = models.BigAutoField(primary_key=True)
    pages = models.BinaryField()  # 64-bit ids
