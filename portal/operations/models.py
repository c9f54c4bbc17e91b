from django.db import models

from portal.frontier.models import Site


class Chore(models.Model):
    """Work on a whole site that the operator asked for, and that is too long for a request."""

    class Kind(models.TextChoices):
        DELETE = "delete"
        RECRAWL = "recrawl"
        APPLY_PATTERNS = "patterns"
        FIND_LINKS = "links"  # those that were passed over under earlier settings

    site = models.ForeignKey(Site, models.CASCADE, db_index=False, related_name="chores")
    kind = models.CharField(max_length=10, choices=Kind)
    asked_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("site", "kind", name="chore_key")]
