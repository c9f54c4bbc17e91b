from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.frontier.models import Site
from portal.spam import models as spam

PERMISSION = "review.decide"


class Plea(models.Model):
    """What someone outside asks of the reviewers. It waits until a decision answers it."""

    subject = models.BigIntegerField(db_index=True)  # the id of the URL, or of the site
    site = models.ForeignKey(Site, models.CASCADE, related_name="%(class)ss")
    address = models.TextField()
    message = models.TextField()
    filed_at = models.DateTimeField(default=timezone.now)
    decision = models.ForeignKey(spam.Decision, models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True
        default_permissions = ()


class Report(Plea):
    """A visitor's complaint about a result. It does not say who made it."""

    class Kind(models.TextChoices):
        SPAM = "spam", _("Spam: it is made to fool search engines")
        MISLEADING = "misleading", _("It is not what the result promised")
        DANGEROUS = "dangerous", _("A scam, phishing or malware")
        OTHER = "other", _("Something else")

    kind = models.CharField(max_length=10, choices=Kind)


class Appeal(Plea):
    """An owner's request to have a flag or a ban lifted."""

    class Outcome(models.TextChoices):
        PENDING = "pending", _("Awaiting review")
        ACCEPTED = "accepted", _("Accepted")
        REJECTED = "rejected", _("Rejected")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    @property
    def outcome(self) -> "Appeal.Outcome":
        if self.decision is None:
            return self.Outcome.PENDING
        return self.Outcome.REJECTED if self.decision.is_ban else self.Outcome.ACCEPTED

    @property
    def answer(self) -> str:
        """The reviewer's reason, which the owner may read."""
        return self.decision.reason if self.decision else ""


# The admin lists an app's pages by its models. These two put the desk's under its own name.
class Case(spam.Case):
    class Meta:
        proxy = True
        default_permissions = ()
        permissions = [("decide", "Can review spam")]
        verbose_name = _("case")
        verbose_name_plural = _("review queue")


class Decision(spam.Decision):
    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("decision")
        verbose_name_plural = _("decisions")
