"""The list of sites."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from portal.frontier.models import Kind, Site, State, Url
from portal.frontier.scope import place_of
from portal.net import urls
from portal.operations.dashboard.frame import ROWS_PER_PAGE, needs, screen
from portal.operations.monitoring import figures

_VIEWS = {
    "put_off": figures.PUT_OFF,
    "over_budget": figures.OVER_BUDGET,
    **{status: Q(status=status) for status in Site.Status.values},
}
_ORDERS = {"": "scope", "newest": "-created_at", "largest": "-admitted"}


class Filters(forms.Form):
    q = forms.CharField(label=_("Name"), required=False, max_length=urls.MAX_LENGTH)
    show = forms.ChoiceField(
        label=_("Status"),
        required=False,
        choices=[
            ("", _("All")),
            *Site.Status.choices,
            ("put_off", _("Put off")),
            ("over_budget", _("Over budget")),
        ],
    )
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[
            ("", _("By name")),
            ("newest", _("Newest first")),
            ("largest", _("Largest first")),
        ],
    )

    def sites(self) -> QuerySet[Site]:
        if not self.is_valid():
            return Site.objects.none()
        chosen = self.cleaned_data
        sites = Site.objects.filter(_VIEWS.get(chosen["show"], Q()), _named(chosen["q"]))
        return sites.order_by(_ORDERS[chosen["order"]], "id")


@needs()
@require_safe
def show(request: HttpRequest) -> HttpResponse:
    filters = Filters(request.GET)
    sites = filters.sites()
    # Sorting ids alone is much quicker, on a late page, than sorting whole rows.
    paginator = Paginator(sites.values_list("id", flat=True), ROWS_PER_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    by_id = Site.objects.in_bulk(list(page))
    indexed = Url.objects.filter(site__in=by_id, kind=Kind.PAGE, state=State.INDEXED)
    counts = dict(indexed.values_list("site").annotate(number=Count("*")))
    rows = [(by_id[i], counts.get(i, 0)) for i in page if i in by_id]
    return screen(request, "sites", _("Sites"), filters=filters, page=page, rows=rows)


def _named(typed: str) -> Q:
    """A part of a site's name, or the address of any of its pages."""
    if not typed:
        return Q()
    try:
        place = place_of(urls.from_typed(typed))
    except urls.BadUrlError:
        return Q(scope__icontains=typed)
    folders = [place[: end + 1] for end, character in enumerate(place) if character == "/"]
    return Q(scope__icontains=typed) | Q(scope__startswith=place) | Q(scope__among=folders)
