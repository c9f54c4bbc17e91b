"""Which cases a reviewer is looking at, and in what order: site by site, the most urgent first."""

from typing import Any

from django import forms
from django.db.models import Count, Max, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from portal.review.desk import labels
from portal.review.desk.frame import IdField
from portal.spam.models import Case

_ORIGINS = {"flagged": Q(score__gt=0), "reported": Q(reports__gt=0), "appealed": Q(appealed=True)}


class Filters(forms.Form):
    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=2048,
        widget=forms.SearchInput({"placeholder": _("Address or title")}),
    )
    signal = forms.ChoiceField(
        label=_("Signal"), required=False, choices=[("", _("Any")), *labels.SIGNALS.items()]
    )
    origin = forms.ChoiceField(
        label=_("Brought by"),
        required=False,
        choices=[
            ("", _("Anyone")),
            ("flagged", _("The signals")),
            ("reported", _("Visitors' reports")),
            ("appealed", _("Owners' appeals")),
        ],
    )
    site = IdField()

    @property
    def chosen(self) -> dict[str, Any]:
        """The filters in use. One that makes no sense is left out."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}

    def cases(self) -> QuerySet[Case]:
        chosen = self.chosen
        cases = Case.objects.filter(_ORIGINS.get(chosen.get("origin", ""), Q()), priority__gt=0)
        if "site" in chosen:
            cases = cases.filter(site=chosen["site"])
        if "signal" in chosen:
            cases = cases.filter(signals__contains=chosen["signal"])
        for word in chosen.get("q", "").split()[:10]:
            cases = cases.filter(Q(address__icontains=word) | Q(title__icontains=word))
        return cases.order_by("-priority", "id")


def sites_in_order(cases: QuerySet[Case]) -> list[tuple[int, int]]:
    """Each site's id and number of cases."""
    sites = cases.values("site").annotate(top=Max("priority"), size=Count("id"))
    return list(sites.order_by("-top", "site_id").values_list("site", "size"))


def following(cases: QuerySet[Case], case_id: int, leave_site: bool = False) -> int | None:
    """The case after this one. After the last comes the first, unless there is no other."""
    current = cases.filter(pk=case_id).first()
    others = cases.exclude(pk=case_id)
    if current and not leave_site:
        after = Q(priority__lt=current.priority) | Q(priority=current.priority, id__gt=case_id)
        if neighbour := others.filter(after, site=current.site_id).first():
            return neighbour.pk
    site_ids = [site_id for site_id, _ in sites_in_order(cases)]
    if current and current.site_id in site_ids:
        position = site_ids.index(current.site_id)
        site_ids = site_ids[position + 1 :] + site_ids[: position + (not leave_site)]
    return others.filter(site__in=site_ids[:1]).values_list("pk", flat=True).first()
