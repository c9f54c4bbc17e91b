from django.conf import settings
from django.db import models
from django.db.models import F
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.corpus.models import Page
from portal.frontier.models import Site, Url

REPORT_SCORE = 0.1  # what a visitor's report adds to a score, for its place in the queue alone
MOST_REPORTS = 5  # that count
APPEAL_PRIORITY = 10.0  # above any that a score gives


class Stylesheet(models.Model):
    """A linked style sheet, condensed."""

    url = models.OneToOneField(Url, models.CASCADE, primary_key=True, related_name="+")
    site = models.ForeignKey(Site, models.CASCADE, related_name="+")
    css = models.TextField()
    digest = models.BigIntegerField()
    saved_at = models.DateTimeField()


class StylesheetUse(models.Model):
    """A page that links to a sheet, which may not have been fetched yet."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    sheet_id = models.BigIntegerField(db_index=True)


class ThinPage(models.Model):
    """A short page that pushes something: with enough others like it, a doorway."""

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="+")
    domain = models.CharField(max_length=255, db_index=True)
    sketch = models.BinaryField()


class Flag(models.Model):
    """What one signal now says against one page."""

    page = models.ForeignKey(Page, models.CASCADE, db_index=False, related_name="flags")
    signal = models.CharField(max_length=20, db_index=True)
    score = models.FloatField()
    facts = models.JSONField()
    marks = models.JSONField()
    excused = models.BooleanField(db_default=False)  # a reviewer saw this evidence, and cleared it

    class Meta:
        constraints = [models.UniqueConstraint("page", "signal", name="flag_key")]


class Case(models.Model):
    """A page, or a site, that waits for a decision: it is flagged, reported or appealed."""

    id = models.BigIntegerField(primary_key=True)  # that of the URL, or of the site
    page = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="+")
    site = models.ForeignKey(Site, models.CASCADE, db_index=False, related_name="cases")
    address = models.TextField()
    title = models.TextField(default="")
    signals = models.TextField(default="")  # their names, with spaces between them
    score = models.FloatField(default=0)
    visibility = models.FloatField(default=0)  # from 0 to 1: how likely a search is to show it
    reports = models.IntegerField(default=0)
    appealed = models.BooleanField(default=False)
    opened_at = models.DateTimeField(default=timezone.now)
    # Someone waits for the answer to an appeal, so it comes first. A page that is gone has none.
    priority = models.GeneratedField(
        expression=models.Case(
            models.When(appealed=True, then=APPEAL_PRIORITY),
            models.When(page__isnull=True, then=0.0),
            default=(F("score") + Least("reports", MOST_REPORTS) * REPORT_SCORE)
            * (F("visibility") + 1),
            output_field=models.FloatField(),
        ),
        output_field=models.FloatField(),
        db_persist=True,
    )

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["site", "-priority", "id"], name="case_order")]

    def __str__(self) -> str:
        return self.address

    @property
    def is_whole_site(self) -> bool:
        return self.id == self.site_id


class Action(models.TextChoices):
    CLEAR_PAGE = "clear_page", _("Page cleared")
    BAN_PAGE = "ban_page", _("Page banned")
    CLEAR_SITE = "clear_site", _("Site cleared")
    BAN_SITE = "ban_site", _("Site banned")


BANS = (Action.BAN_PAGE, Action.BAN_SITE)
SITE_ACTIONS = (Action.CLEAR_SITE, Action.BAN_SITE)


class Decision(models.Model):
    """One act of a reviewer, on any number of pages or sites. It is undone as a whole."""

    action = models.CharField(max_length=10, choices=Action)
    reason = models.TextField()
    decided_at = models.DateTimeField(default=timezone.now)
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    reviewer_name = models.CharField(max_length=150)  # it outlasts the account
    undone_at = models.DateTimeField(null=True)
    undone_by = models.CharField(max_length=150, default="")
    # False until all its pages follow it, or its undoing: a large site takes many transactions.
    enforced = models.BooleanField(default=False, db_index=True)

    class Meta:
        default_permissions = ()

    @property
    def is_ban(self) -> bool:
        return self.action in BANS


class RulingQuerySet(models.QuerySet["Ruling"]):
    def standing(self) -> "RulingQuerySet":
        """Those that are not undone, the oldest first: the last on a subject is in force."""
        return self.filter(decision__undone_at=None).order_by("decision_id")


class Ruling(models.Model):
    """A decision as it bears on one page or site. It has no key to either, and outlives both."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="rulings")
    subject = models.BigIntegerField(db_index=True)  # the id of the URL, or of the site
    site_id = models.BigIntegerField(db_index=True)
    address = models.TextField()
    marks = models.JSONField()  # by signal, the names in the marks of the evidence then at hand

    objects = RulingQuerySet.as_manager()

    class Meta:
        default_permissions = ()


class Tally(models.Model):
    """How many pages flagged by one signal a decision dealt with."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="tallies")
    signal = models.CharField(max_length=20)
    pages = models.IntegerField()
