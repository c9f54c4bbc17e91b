"""Owners' appeals against flags and bans. The caller has checked that the user owns the site."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.corpus.models import Page, Standing
from portal.frontier.models import Site
from portal.net.urls import id_of
from portal.review import pleas
from portal.review.models import Appeal
from portal.runtime import bulk
from portal.spam.cases import banned_on
from portal.spam.models import BANS

MAX_MESSAGE_LENGTH = 4000
MAX_WAITING = 20  # for one site
PAUSE_AFTER_REJECTION = timedelta(days=7)


def file(user: User, site: Site, url: str | None, message: str) -> Appeal:
    """Appeal for a page, given in normal form, or for the whole site.

    Raises ValidationError, with a message for the owner, if the appeal cannot be taken.
    """
    message = _checked(message)
    with bulk.writing():
        site.refresh_from_db()
        if site.status == Site.Status.BANNED:
            url = None  # none of its pages can come back alone
        if not can_appeal(site, url):
            raise ValidationError(_("There is no flag or ban to appeal against."), "no_case")
        subject = id_of(url) if url else site.pk
        _check_turn(site, subject)
        appeal = Appeal.objects.create(
            user=user, site=site, subject=subject, address=url or str(site), message=message
        )
        pleas.queue([subject])
    return appeal


def can_appeal(site: Site, url: str | None = None) -> bool:
    """Whether a flag or a ban stands against the page, or against anything on the site."""
    pages = Page.objects.filter(site=site).exclude(standing=Standing.GOOD)
    banned = banned_on([site.pk])  # a banned page may be gone
    if url:
        pages, banned = pages.filter(pk=id_of(url)), banned & {id_of(url)}
    return site.status == Site.Status.BANNED or bool(banned) or pages.exists()


def _checked(message: str) -> str:
    message = message.replace("\0", "").replace("\r\n", "\n").strip()
    if not message:
        raise ValidationError(_("Say what you changed, or why the decision is wrong."), "empty")
    if len(message) > MAX_MESSAGE_LENGTH:
        raise ValidationError(
            _("Keep the message to %(limit)d characters."), "long", {"limit": MAX_MESSAGE_LENGTH}
        )
    return message


def _check_turn(site: Site, subject: int) -> None:
    waiting = Appeal.objects.filter(site=site, decision=None)
    if waiting.filter(subject=subject).exists():
        raise ValidationError(_("An appeal for this is already waiting for a reviewer."), "twice")
    if waiting.count() >= MAX_WAITING:
        raise ValidationError(_("Too many appeals for this site are waiting already."), "many")
    rejected = Appeal.objects.filter(subject=subject, decision__action__in=BANS)
    if rejected.filter(decision__decided_at__gt=timezone.now() - PAUSE_AFTER_REJECTION).exists():
        raise ValidationError(_("After a rejection, wait a week before appealing again."), "soon")
