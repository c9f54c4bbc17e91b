from django.db import models
from django.utils import timezone


class Process(models.Model):
    """A running process. What it holds is let go when its row is deleted."""

    name = models.CharField(max_length=100, primary_key=True)
    role = models.CharField(max_length=20)
    started_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Lease(models.Model):
    """Something that one process at a time may do."""

    name = models.CharField(max_length=100, primary_key=True)
    holder = models.ForeignKey(Process, models.CASCADE)


class Mark(models.Model):
    """When something last happened."""

    name = models.CharField(max_length=30, primary_key=True)
    at = models.DateTimeField()
