"""Who gets into a site's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from portal.webmasters.models import Claim
from portal.webmasters.ownership.territory import Territory

View = Callable[..., HttpResponseBase]


def signed_in(view: View) -> View:
    return never_cache(login_required(view, login_url="console-sign-in"))


def claimant_view(view: View) -> View:
    """Gives the view the user's own claim, proven or not. Anyone else's does not exist."""

    @wraps(view)
    def guarded(request: HttpRequest, claim_id: int, **kwargs: Any) -> HttpResponseBase:
        return view(request, get_object_or_404(Claim, id=claim_id, user=request.user), **kwargs)

    return signed_in(guarded)


def owner_view(view: View) -> View:
    """Gives the view the territory of the user's own claim, once it is proven."""

    @wraps(view)
    def guarded(request: HttpRequest, claim: Claim, **kwargs: Any) -> HttpResponseBase:
        if not claim.is_proven:
            return redirect("console-proof", claim.id)
        return view(request, Territory(claim), **kwargs)

    return claimant_view(guarded)


def action(view: View) -> View:
    """Only a POST acts. A GET comes from signing in again, or from switching the language."""

    @wraps(view)
    def guarded(request: HttpRequest, subject: Claim | Territory) -> HttpResponseBase:
        if request.method == "POST":
            return view(request, subject)
        claim = subject.claim if isinstance(subject, Territory) else subject
        return redirect("console-overview", claim.id)

    return guarded
