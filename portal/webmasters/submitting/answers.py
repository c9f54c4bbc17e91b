"""What a submitted line can be told."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _


class Answer(models.TextChoices):
    QUEUED = "queued", _("It will be fetched ahead of the rest of its site.")
    DEFERRED = "deferred", _("It was asked for a moment ago, so the next visit waits a little.")
    HELD = "held", _("Its site is new here, and awaits an administrator’s approval.")

    LEFT_OUT = "left_out", _("The crawler’s rules leave this address out.")
    MALFORMED = "malformed", _("This is not a web address. One looks like example.org/page.")
    SCHEME = "scheme", _("Only http and https addresses can be fetched.")
    CREDENTIALS = "credentials", _("An address with a user name or a password is not accepted.")
    NO_SUCH_HOST = "no_such_host", _("No server of this name was found. Check the spelling.")
    PRIVATE = (
        "private_address",
        _(
            "It leads to a private address. For an intranet, the operator can allow its network"
            " with BOREAL_ALLOW_NETWORKS."
        ),
    )
    BANNED = "banned", _("An administrator banned it. Its owner can appeal in the console.")
    REMOVED = "removed", _("The site’s owner had it removed, and only they can bring it back.")
    CLOSED = "closed", _("This portal takes no submissions at the moment.")
    REJECTED = "rejected", _("An administrator decided not to crawl this site.")
    DROPPED = "dropped", _("Its site is no longer crawled.")
    OVER_BUDGET = "over_budget", _("Its site has used up its budget of URLs.")
    SITE_LIMIT = "site_limit", _("Its site has had all the submissions that it may have in a day.")
    FRUITLESS = (
        "fruitless",
        _("Too many addresses sent for its site are not indexed yet. Its owner can still ask."),
    )
    MANY_SITES = "many_sites", _("Too many new sites in one list. Send this one separately.")
    FULL = "full", _("Too much is already awaiting approval. Try again in a few days.")


TAKEN = (Answer.QUEUED, Answer.DEFERRED, Answer.HELD)


class Line(NamedTuple):
    typed: str
    address: str  # empty if it is none
    answer: str
