"""A limit on failed logins, for every form that signs someone in."""

from math import ceil
from typing import Any, NamedTuple

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import ngettext

from portal.runtime import ratelimit

WINDOW = 15 * 60  # seconds
FAILURES_OF_ONE_GUESSER = 5  # at one account, from one address
FAILURES_OF_AN_ADDRESS = 20  # at any accounts
FAILURES_AT_AN_ACCOUNT = 30  # from anywhere: more than one address can spend to lock its owner out


class _Allowance(NamedTuple):
    name: str
    key: object
    limit: int

    def take(self, cost: int = 1) -> ratelimit.Verdict:
        return ratelimit.allow(self.name, self.key, self.limit, WINDOW, cost)


class LimitedBackend(ModelBackend):
    """Past a limit it raises ValidationError, whose message a login form shows as its own."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if request is None or username is None:
            return super().authenticate(request, username, password, **kwargs)
        address, account = ratelimit.visitor_address(request), username.casefold()
        allowances = [
            _Allowance("login", (address, account), FAILURES_OF_ONE_GUESSER),
            _Allowance("login-address", address, FAILURES_OF_AN_ADDRESS),
            _Allowance("login-account", account, FAILURES_AT_AN_ACCOUNT),
        ]
        # Counted before the check and given back after it, so that guesses sent all at once count.
        for allowance in allowances:
            if not (verdict := allowance.take()):
                raise ValidationError(_refusal(ceil(verdict.wait / 60)), "too_many_attempts")
        user = super().authenticate(request, username, password, **kwargs)
        if user is not None:
            for allowance in allowances:
                allowance.take(-1)
        return user


def _refusal(minutes: int) -> str:
    return ngettext(
        "Too many failed attempts to sign in. Try again in %(minutes)d minute.",
        "Too many failed attempts to sign in. Try again in %(minutes)d minutes.",
        minutes,
    ) % {"minutes": minutes}
