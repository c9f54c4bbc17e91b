"""What visitors searched for and clicked. No row says who."""

from django.db import models

from portal.frontier.models import Site


class Votes(models.Model):
    """The clicks on one result of one query, weighed by portal.popularity.votes."""

    query_id = models.BigIntegerField()
    page_id = models.BigIntegerField()
    site = models.ForeignKey(Site, models.CASCADE, related_name="+")
    clicks = models.FloatField()
    returns = models.FloatField()  # those of the clicks that came straight back

    class Meta:
        constraints = [models.UniqueConstraint(fields=["query_id", "page_id"], name="votes_key")]


class Salt(models.Model):
    """The secret of today's `Seen` rows. They are deleted together."""

    value = models.BinaryField()
    made_at = models.DateTimeField()


class Seen(models.Model):
    """A salted hash of something that has been counted, so that it is not counted again."""

    id = models.BigIntegerField(primary_key=True)


class SiteDay(models.Model):
    """How often a site's pages were shown and clicked in a day."""

    site = models.ForeignKey(Site, models.CASCADE, db_index=False, related_name="+")
    day = models.DateField(db_index=True)
    impressions = models.IntegerField()
    clicks = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["site", "day"], name="site_day_key")]


class SiteQuery(models.Model):
    """How many visitors a query showed a site to in a day."""

    site = models.ForeignKey(Site, models.CASCADE, db_index=False, related_name="+")
    query = models.TextField()
    day = models.DateField(db_index=True)
    searches = models.IntegerField()
    clicks = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["site", "query", "day"], name="site_query_key")
        ]


class FruitlessQuery(models.Model):
    """How many visitors a query found nothing for in a day."""

    day = models.DateField()
    query = models.TextField()
    searches = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "query"], name="fruitless_key")]
