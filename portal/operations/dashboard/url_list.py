"""The list of URLs."""

from functools import reduce
from operator import or_

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from portal.frontier.models import Kind, Site, State, Url
from portal.frontier.scope import site_host_of
from portal.operations.dashboard.fields import AddressField
from portal.operations.dashboard.frame import ROWS_PER_PAGE, needs, screen
from portal.pipeline.inspection import explain, inspect
from portal.webmasters.spellings import as_crawled, spellings_of

# No index holds the addresses in order, as it would slow every crawl. So this many are read in
# the order of the one that filters them, and then sorted.
MOST_LISTED = 10_000

_KINDS = {
    "": _("Pages"),
    Kind.SITEMAP.value: _("Sitemaps"),
    Kind.FEED.value: _("Feeds"),
    Kind.STYLESHEET.value: _("Style sheets"),
}


class Filters(forms.Form):
    q = AddressField(label=_("Address, or its beginning"), required=False)
    state = forms.ChoiceField(
        label=_("State"),
        required=False,
        choices=[("", _("All")), *(c for c in State.choices if c[0] != State.UNKNOWN)],
    )
    kind = forms.ChoiceField(label=_("Kind"), required=False, choices=_KINDS)
    site = forms.ModelChoiceField(Site.objects.all(), required=False, widget=forms.HiddenInput)

    def urls(self) -> QuerySet[Url]:
        if not self.is_valid():
            return Url.objects.none()
        chosen = self.cleaned_data
        urls = Url.objects.filter(kind=chosen["kind"] or Kind.PAGE)
        if chosen["state"]:
            urls = urls.filter(state=chosen["state"])
        if chosen["site"]:
            urls = urls.filter(site=chosen["site"])
        if address := chosen["q"]:
            sites = Site.objects.filter(host=site_host_of(address))
            beginnings = (Q(address__startswith=spelling) for spelling in spellings_of(address))
            urls = urls.filter(reduce(or_, beginnings), site__in=sites)
        return urls

    def address(self) -> str | None:
        """The one URL that was looked up, under the spelling that is crawled."""
        if self.is_valid() and self.cleaned_data["q"]:
            return as_crawled([(self.data["q"], self.cleaned_data["q"])])[0]
        return None


@needs()
@require_safe
def show(request: HttpRequest) -> HttpResponse:
    filters = Filters(request.GET)
    listed = sorted(filters.urls().values_list("address", "id")[: MOST_LISTED + 1])
    page = Paginator(listed[:MOST_LISTED], ROWS_PER_PAGE).get_page(request.GET.get("page"))
    ids = [url_id for _address, url_id in page]
    urls = Url.objects.select_related("site").in_bulk(ids)
    address = filters.address()
    return screen(
        request,
        "urls",
        _("URLs"),
        filters=filters,
        site=filters.cleaned_data.get("site"),
        found=inspect(address) if address else None,
        page=page,
        is_cut=len(listed) > MOST_LISTED,
        rows=[(urls[i], explain(urls[i])) for i in ids if i in urls],
    )
