"""The console's first page, and adding, proving and giving up a site."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from portal.frontier.models import Kind, Site
from portal.frontier.scope import place_of, site_host_of
from portal.net.urls import origin_of, path_of
from portal.runtime import bulk, ratelimit
from portal.web.addresses import absolute
from portal.webmasters import reach
from portal.webmasters.console.access import action, claimant_view, signed_in
from portal.webmasters.console.forms import address_field, read_address
from portal.webmasters.limits import HOUR, refusing_form, try_later
from portal.webmasters.models import Claim, Policy
from portal.webmasters.ownership import proofs
from portal.webmasters.ownership.territory import Territory
from portal.webmasters.submitting import intake, visits
from portal.webmasters.submitting.answers import TAKEN, Answer

MOST_CLAIMS = 100  # of one account
CLAIMS_PER_HOUR = 30  # from one visitor
CHECKS_OF_A_VISITOR = 30  # in an hour
CHECKS_OF_A_HOST = 60  # more than one visitor can spend to keep its owner out


class ClaimForm(forms.Form):
    site = address_field(
        _("Address of the site"),
        help_text=_("A whole server, as example.org, or your folder on one, as example.org/ann/."),
    )

    def clean_site(self) -> str:
        address = read_address(self.cleaned_data["site"])
        folder, _slash, name = path_of(address).partition("?")[0].rpartition("/")
        is_folder = name and ("." not in name or name.startswith("~"))
        return f"{origin_of(address)}{folder}/{f'{name}/' if is_folder else ''}"


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        context = {"indexnow": absolute(request, reverse("indexnow"))}
        return render(request, "webmasters/welcome.html", context)
    return render(request, "webmasters/sites.html", _listing(request, ClaimForm()))


@signed_in
def add(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("console")
    form = ClaimForm(request.POST)
    context = _listing(request, form)
    verdict = ratelimit.allow("claim", ratelimit.visitor_address(request), CLAIMS_PER_HOUR, HOUR)
    if not verdict:
        return refusing_form(request, "webmasters/sites.html", context, verdict.wait)
    if form.is_valid():
        claim = Claim(user_id=request.user.pk, folder=form.cleaned_data["site"])
        try:
            refusal = _refusal(claim, len(context["claims"]))
        except reach.BusyError as busy:
            return refusing_form(request, "webmasters/sites.html", context, busy.wait)
        if not refusal:
            return redirect("console-overview", _saved(claim).id)
        form.add_error("site", refusal)
    return render(request, "webmasters/sites.html", context, status=400)


def _listing(request: HttpRequest, form: ClaimForm) -> dict:
    claims = sorted(Claim.objects.filter(user=request.user.pk), key=str)
    return {"claims": claims, "form": form}


def _refusal(claim: Claim, claims_so_far: int) -> str:
    if claims_so_far >= MOST_CLAIMS:
        return _("An account can have at most %(limit)d sites.") % {"limit": MOST_CLAIMS}
    territory = Territory(claim)
    if Policy.current().is_closed and not (territory.own_sites or territory.wider_sites):
        return str(Answer.CLOSED.label)
    answer = intake.UNREACHABLE.get(reach.reach_of([claim.folder])[claim.folder])
    return str(answer.label) if answer else ""


def _saved(claim: Claim) -> Claim:
    """The account's claim to this folder. Another spelling of it corrects one not yet proven."""
    with bulk.writing():
        for earlier in Claim.objects.filter(user=claim.user_id):
            if place_of(earlier.folder) == place_of(claim.folder):
                Claim.objects.filter(id=earlier.id, is_proven=False).update(folder=claim.folder)
                return earlier
        claim.save()
    return claim


@claimant_view
@require_safe
def proof(request: HttpRequest, claim: Claim) -> HttpResponse:
    context = {
        "claim": claim,
        "faults": [proofs.Fault(*fields) for fields in claim.faults],
        "file_name": proofs.FILE_NAME,
        "meta_name": proofs.META_NAME,
    }
    return render(request, "webmasters/console/proof.html", context)


@claimant_view
@require_safe
def proof_file(request: HttpRequest, claim: Claim) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{proofs.FILE_NAME}"'}
    return HttpResponse(f"{claim.token}\n", "text/plain", headers=headers)


@claimant_view
@action
def prove(request: HttpRequest, claim: Claim) -> HttpResponse:
    visitor, host = ratelimit.visitor_address(request), site_host_of(claim.folder)
    verdict = ratelimit.allow("proof", visitor, CHECKS_OF_A_VISITOR, HOUR)
    wait = (verdict and ratelimit.allow("proof-host", host, CHECKS_OF_A_HOST, HOUR)).wait
    if not wait:
        try:
            proofs.check(claim)
        except reach.BusyError as busy:
            wait = busy.wait
    if wait:
        messages.error(request, try_later(wait))
    if wait or claim.faults:
        return redirect("console-proof", claim.id)
    messages.success(request, _("The site is proven to be yours. Leave the proof in place."))
    with suppress(reach.BusyError):  # the overview then offers to submit it
        _submit_if_new(request, Territory(claim))
    return redirect("console-overview", claim.id)


def _submit_if_new(request: HttpRequest, territory: Territory) -> None:
    folder = territory.claim.folder
    if territory.site is None or territory.site.status == Site.Status.ARCHIVE:
        answer = intake.submit({folder: Kind.PAGE}, visits.OWNER)[folder]
        if answer not in TAKEN:
            messages.warning(request, str(answer.label))


@claimant_view
@action
def give_up(request: HttpRequest, claim: Claim) -> HttpResponse:
    with bulk.writing():
        claim.delete()
    messages.success(request, _("%(site)s was taken off your list.") % {"site": claim})
    return redirect("console")
