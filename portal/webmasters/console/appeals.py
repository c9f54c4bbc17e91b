"""The flags and bans against a site, and its owner's appeals."""

from collections import defaultdict

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from portal.corpus.models import Page, Standing
from portal.frontier.models import Site
from portal.net.urls import id_of
from portal.review import appeals as desk
from portal.review.desk.labels import SIGNALS
from portal.review.models import Appeal
from portal.spam.models import Flag
from portal.webmasters.console.access import owner_view
from portal.webmasters.console.forms import AppealForm
from portal.webmasters.console.showing import ROWS_PER_PAGE, page_of, show
from portal.webmasters.ownership.territory import Territory


def penalised(territory: Territory) -> QuerySet[Page]:
    return Page.objects.filter(territory.condition).exclude(standing=Standing.GOOD)


@owner_view
@require_http_methods(["GET", "HEAD", "POST"])
def appeals(request: HttpRequest, territory: Territory) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = AppealForm(territory, sent, initial={"url": request.GET.get("url", "")})
    if form.is_valid():
        try:
            _file(territory, form.cleaned_data["url"], form.cleaned_data["message"])
        except ValidationError as error:
            form.add_error(None, error.messages[0])
        else:
            messages.success(request, _("Your appeal was sent. The answer will be shown here."))
            return redirect("console-appeals", territory.claim.id)
    page = page_of(request, penalised(territory).only("address", "standing").order_by("address"))
    sites = territory.own_sites + territory.wider_sites
    filed = Appeal.objects.filter(site__in=sites, user=territory.claim.user_id)
    return show(
        request,
        territory,
        "appeals",
        400 if form.is_bound else 200,
        form=form,
        page=page,
        signals=_signals([row.pk for row in page]),
        BANNED=Standing.BANNED,
        is_banned=any(site.status == Site.Status.BANNED for site in sites),
        can_appeal=bool(page) or any(map(desk.can_appeal, territory.own_sites)),
        appeals=filed.select_related("decision").order_by("-pk")[:ROWS_PER_PAGE],
    )


def _file(territory: Territory, address: str, message: str) -> None:
    if address:
        url = territory.urls.filter(id=id_of(address)).first()
        sites = [url.site] if url else []
    else:
        sites = [site for site in territory.own_sites if desk.can_appeal(site)]
    # An appeal for a page of a banned site is one for that whole site.
    wide = territory.site in territory.wider_sites
    is_others = any(s.status == Site.Status.BANNED and s in territory.wider_sites for s in sites)
    if is_others or (wide and not sites and not address):
        raise ValidationError(_("Only the owner of the whole site can do this."))
    if not sites:
        raise ValidationError(_("There is no flag or ban to appeal against."))
    for site in sites:
        desk.file(territory.claim.user, site, address or None, message)


def _signals(page_ids: list[int]) -> dict[int, list[str]]:
    flags = Flag.objects.filter(page__among=page_ids, excused=False).order_by("-score")
    names = defaultdict(list)
    for page_id, signal in flags.values_list("page", "signal"):
        names[page_id].append(str(SIGNALS[signal]))
    return names
