from datetime import UTC, datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.runtime.models import Process

# Two values of `Url.due_at` that are places in the queue rather than times.
FIRST_VISIT = datetime(1970, 1, 1, tzinfo=UTC)  # ordered among themselves by depth and links
AT_ONCE = datetime(1970, 1, 2, tzinfo=UTC)  # ahead of everything else on the site

DEFAULT_DELAY = 1.0
LONGEST_DELAY = 86_400.0


class Site(models.Model):
    """An origin from a folder down, with or without `www.`, over http or https."""

    class Source(models.TextChoices):
        OPERATOR = "operator", _("Named by the operator")
        SUBMITTED = "submitted", _("Submitted")
        DISCOVERED = "discovered", _("Found through a link")
        INGESTED = "ingested", _("Loaded from a file")

    class Status(models.TextChoices):
        ACTIVE = "active", _("Crawled")
        PAUSED = "paused", _("Paused")
        PENDING = "pending", _("Awaiting approval")
        ARCHIVE = "archive", _("Never fetched")
        BANNED = "banned", _("Banned")
        DELETING = "deleting", _("Being deleted")

    id = models.BigIntegerField(primary_key=True, editable=False)  # id_of(scope)
    scope = models.TextField(_("site"), editable=False)  # example.org:8080/docs/
    start_url = models.TextField(_("start URL"))
    host = models.CharField(max_length=255, db_index=True, editable=False)  # without www.
    domain = models.CharField(_("domain"), max_length=255, db_index=True, editable=False)
    bucket = models.SmallIntegerField(editable=False)  # crawlers share the hosts by it
    source = models.CharField(_("source"), max_length=10, choices=Source)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.ACTIVE)
    status_before_ban = models.CharField(max_length=10, blank=True, editable=False)
    created_at = models.DateTimeField(
        _("added"), default=timezone.now, editable=False, db_index=True
    )

    budget = models.PositiveIntegerField(
        _("budget"), default=250_000, help_text=_("The most URLs to take from this site.")
    )
    delay = models.FloatField(
        _("pause"),
        default=DEFAULT_DELAY,
        validators=[MinValueValidator(0), MaxValueValidator(LONGEST_DELAY)],
        help_text=_("The least seconds between two requests. A longer Crawl-delay wins."),
    )
    owner_delay = models.FloatField(_("pause asked by the owner"), default=0)
    include = models.TextField(
        _("include"),
        blank=True,
        help_text=_("Crawl only these paths: one on each line, with * and $ as in robots.txt."),
    )
    exclude = models.TextField(
        _("exclude"),
        blank=True,
        help_text=_("Never crawl these paths: one on each line, with * and $ as in robots.txt."),
    )
    follow_external = models.BooleanField(_("follow links to other sites"), default=False)
    # Where the site was when the operator named it. It may be reached there and nowhere else.
    private_addresses = models.JSONField(default=list, editable=False)
    mirror_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="mirrors"
    )

    admitted = models.PositiveIntegerField(default=0, editable=False)  # counts against the budget
    doubtful = models.PositiveIntegerField(default=0, editable=False)  # of those, possible traps
    over_budget = models.BooleanField(default=False, editable=False)

    due_at = models.DateTimeField(null=True, editable=False)  # when its next turn comes
    # The end of the ordinary pause or, where there is a reason, of a longer one.
    put_off_until = models.DateTimeField(default=FIRST_VISIT, editable=False)
    put_off_reason = models.CharField(max_length=30, blank=True, editable=False)
    put_off_detail = models.TextField(blank=True, editable=False)
    failures = models.PositiveSmallIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("site")
        verbose_name_plural = _("sites")
        indexes = [models.Index(fields=["status", "due_at"], name="site_due")]

    def __str__(self) -> str:
        return self.scope.removesuffix("/")


class State(models.TextChoices):
    UNKNOWN = "unknown", _("Unknown")
    QUEUED = "queued", _("Queued")
    INDEXED = "indexed", _("Indexed")
    DUPLICATE = "duplicate", _("Duplicate")
    REDIRECT = "redirect", _("Redirect")
    ROBOTS = "robots", _("Blocked by robots.txt")
    NOINDEX = "noindex", _("Marked noindex")
    GONE = "gone", _("Gone")
    ERROR = "error", _("Error")
    UNSUPPORTED = "unsupported", _("Unsupported")
    REFUSED = "refused", _("Refused")
    BANNED = "banned", _("Banned")


class Kind(models.TextChoices):
    PAGE = "page"
    SITEMAP = "sitemap"
    FEED = "feed"
    STYLESHEET = "stylesheet"


class Url(models.Model):
    """A URL that the crawler knows: what became of it, and when it is due."""

    id = models.BigIntegerField(primary_key=True)  # id_of(address)
    address = models.TextField()
    site = models.ForeignKey(Site, models.CASCADE, db_index=False, related_name="urls")
    kind = models.CharField(max_length=10, choices=Kind, db_default=Kind.PAGE)
    state = models.CharField(max_length=12, choices=State, db_default=State.QUEUED)
    reason = models.CharField(max_length=30, db_default="")  # a code of portal.frontier.reasons
    detail = models.TextField(db_default="")
    # The id of the URL that this one folds into: its redirect's target, or the copy that is kept.
    target = models.BigIntegerField(null=True)

    admitted = models.BooleanField(db_default=True)  # false: only ingested, or turned away
    depth = models.IntegerField(db_default=0)
    inlinks = models.IntegerField(db_default=0)  # counted until the first visit
    due_at = models.DateTimeField(null=True)  # null while its response is read, and for "never"
    visited_at = models.DateTimeField(null=True)
    failures = models.SmallIntegerField(db_default=0)
    etag = models.TextField(db_default="")
    last_modified = models.TextField(db_default="")

    # What portal.frontier.freshness has learned.
    changes_seen = models.FloatField(db_default=0)
    seconds_watched = models.FloatField(db_default=0)

    class Meta:
        verbose_name = _("URL")
        verbose_name_plural = _("URLs")
        indexes = [
            models.Index(
                fields=["site", "due_at", "depth", "-inlinks"],
                condition=Q(due_at__isnull=False),
                name="url_due",
            ),
            models.Index(fields=["site", "kind", "state"], name="url_state"),
            models.Index(fields=["kind", "state"], name="url_tally"),
            models.Index(fields=["target"], condition=Q(target__isnull=False), name="url_target"),
        ]

    def __str__(self) -> str:
        return self.address


class Host(models.Model):
    """Which crawler has a host now, and the pause that the next one owes it."""

    name = models.CharField(max_length=255, primary_key=True)  # as in Site
    crawler = models.ForeignKey(Process, models.SET_NULL, null=True)
    quiet_until = models.DateTimeField()
    latency = models.FloatField(db_default=0)


class RobotsFile(models.Model):
    origin = models.CharField(max_length=300, primary_key=True)
    host = models.CharField(max_length=255, db_index=True)  # as in Site
    content = models.TextField()
    expires_at = models.DateTimeField(db_index=True)


class Run(models.Model):
    """The options of one `crawl` or `up`. They end with its process."""

    process = models.OneToOneField(Process, models.CASCADE, primary_key=True)
    sites = models.ManyToManyField(Site, related_name="runs")
    delay = models.FloatField(null=True)
    follow_external = models.BooleanField(default=False)
    pages_left = models.IntegerField(null=True)


class VisitCount(models.Model):
    """How often a site gave one kind of answer in one hour."""

    class Answer(models.TextChoices):
        OK = "ok", _("Fetched")
        UNCHANGED = "unchanged", _("Not modified")
        REDIRECT = "redirect", _("Redirect")
        CLIENT_ERROR = "4xx", _("Not found or refused")
        SERVER_ERROR = "5xx", _("Server error")
        NONE = "none", _("No answer")

    site = models.ForeignKey(Site, models.CASCADE, db_index=False, related_name="visit_counts")
    hour = models.DateTimeField()
    answer = models.CharField(max_length=10, choices=Answer)
    count = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("site", "hour", "answer", name="visit_count_key")]
        # Totals over all sites are read from this index alone, in its order.
        indexes = [models.Index(fields=["hour", "answer", "count"], name="visit_count_totals")]
