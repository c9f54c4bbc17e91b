from django.db import models

from portal.frontier.models import Url
from portal.runtime.compression import decompress
from portal.runtime.models import Process


class Response(models.Model):
    """What one visit brought back. Once read, only the one that a page is made of is kept."""

    url = models.ForeignKey(Url, models.CASCADE, related_name="responses")
    fetched_at = models.DateTimeField()
    status = models.SmallIntegerField()  # 0 where there was no answer
    # Lower-case names; the values of a repeated header are joined by line feeds.
    headers = models.JSONField()
    problem = models.CharField(max_length=30)  # why there was no answer: a reason's code
    detail = models.TextField()
    ingested = models.BooleanField()
    compressed = models.BinaryField()

    @property
    def body(self) -> bytes:
        return decompress(self.compressed)


class Arrival(models.Model):
    """A response that waits to be read."""

    response = models.OneToOneField(Response, models.CASCADE, primary_key=True)
    arrived_at = models.DateTimeField()
    worker = models.ForeignKey(Process, models.SET_NULL, null=True, db_index=False)
    attempts = models.SmallIntegerField(db_default=0)
    again = models.BooleanField(db_default=False)  # a stored page is read anew: no visit was made

    class Meta:
        indexes = [models.Index(fields=["again", "response"], name="arrival_order")]
