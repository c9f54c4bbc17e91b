import secrets

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.frontier.models import Kind, Site


def new_token() -> str:
    return secrets.token_hex(16)


class Policy(models.Model):
    """The operator's rule for submissions. There is one row, or none for the defaults."""

    class Mode(models.TextChoices):
        APPROVAL = "approval", _("With approval: a new site waits for an administrator")
        OPEN = "open", _("Open: a new site is crawled at once, with a small budget")
        CLOSED = "closed", _("Closed: only proven owners can ask for visits, to sites already here")

    id = models.SmallIntegerField(primary_key=True, editable=False)
    mode = models.CharField(_("submissions"), max_length=10, choices=Mode, default=Mode.APPROVAL)
    budget = models.PositiveIntegerField(
        _("budget of a new site"),
        default=100,
        validators=[MinValueValidator(1)],
        help_text=_("When open: the most URLs to take from a site that nobody approved."),
    )
    most_sites = models.PositiveIntegerField(
        _("most sites without approval"),
        default=1000,
        help_text=_("When open: past this number, new sites wait for approval again."),
    )

    class Meta:
        default_permissions = ("change",)
        verbose_name = verbose_name_plural = _("submission mode")

    def __str__(self) -> str:
        return self.get_mode_display().partition(":")[0].strip()

    @classmethod
    def current(cls) -> "Policy":
        return cls.objects.first() or cls(id=1)

    @property
    def is_closed(self) -> bool:
        return self.mode == self.Mode.CLOSED


class Submission(models.Model):
    """What a visitor sent, for its status page. Nothing is kept of who they were."""

    token = models.CharField(max_length=32, primary_key=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    lines = models.JSONField()  # each the fields of a submitting.answers.Line


class PendingSite(Site):
    class Meta:
        proxy = True
        default_permissions = ("change",)
        verbose_name = _("site awaiting approval")
        verbose_name_plural = _("sites awaiting approval")


class HeldUrl(models.Model):
    """A submitted URL that will be fetched if its site is approved."""

    id = models.BigIntegerField(primary_key=True)  # id_of(address)
    site = models.ForeignKey(Site, models.CASCADE, related_name="held_urls")
    address = models.TextField()
    kind = models.CharField(max_length=10, choices=Kind)


class OpenedSite(models.Model):
    """A site that came in without approval, and counts against `Policy.most_sites`."""

    site = models.OneToOneField(Site, models.CASCADE, primary_key=True, related_name="+")


class Rejection(models.Model):
    """Keeps a rejected site from coming straight back into the administrators' list."""

    scope = models.TextField()
    host = models.CharField(max_length=255, db_index=True)
    rejected_at = models.DateTimeField(default=timezone.now)


class VisitRequest(models.Model):
    """A URL that was put ahead of the queue in the last day, and for what kind of asker."""

    site = models.ForeignKey(Site, models.CASCADE, db_index=False, related_name="+")
    url_id = models.BigIntegerField()
    asker = models.CharField(max_length=10)
    asked_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["site", "asker", "asked_at"], name="visit_request_age")]


class IndexNowKey(models.Model):
    """A key that was found in its file."""

    id = models.BigIntegerField(primary_key=True)  # a hash of the key and its location
    found_at = models.DateTimeField()


class Claim(models.Model):
    """A webmaster's word that a server, from a folder down, is theirs."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="claims")
    folder = models.TextField()  # a URL that ends with a slash
    token = models.CharField(max_length=32, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)
    is_proven = models.BooleanField(default=False)
    seen_at = models.DateTimeField(null=True)  # when the proof was last found
    check_at = models.DateTimeField(null=True, db_index=True)
    faults = models.JSONField(default=list)  # of the last check: each an ownership.proofs.Fault

    def __str__(self) -> str:
        return self.folder.partition("//")[2].removesuffix("/")


class LinkReport(models.Model):
    """The link lists of a site too large to work them out while its owner waits."""

    claim = models.OneToOneField(Claim, models.CASCADE, primary_key=True)
    asked_at = models.DateTimeField()
    made_at = models.DateTimeField(null=True)
    broken = models.JSONField(default=list)
    inbound = models.JSONField(default=list)
