from django.db import models

from portal.runtime.models import Process


class Pass(models.Model):
    """A job on the whole corpus, which workers map span by span and then reduce."""

    class Kind(models.TextChoices):
        POSTINGS = "postings"
        EXTRACTION = "extraction"
        LEXICON = "lexicon"

    kind = models.CharField(max_length=20, choices=Kind, unique=True)
    build = models.CharField(max_length=100)  # the index that a pass of POSTINGS fills
    # A pass that rests on a process's lease ends with that process. Others go on by themselves.
    owner = models.ForeignKey(Process, models.CASCADE, null=True)
    parts = models.IntegerField()  # how many spans it began with
    active_at = models.DateTimeField(null=True)  # when it was last sent, or a span let go
    fault = models.TextField()  # the last one, if nothing has succeeded since
    failing_since = models.DateTimeField(null=True)
    done = models.BooleanField(default=False)


class Span(models.Model):
    """A range of page ids that a pass has yet to map. Both ends belong to it."""

    whole = models.ForeignKey(Pass, models.CASCADE, related_name="spans")
    first = models.BigIntegerField()
    last = models.BigIntegerField()
    worker = models.ForeignKey(Process, models.SET_NULL, null=True, db_index=False)
