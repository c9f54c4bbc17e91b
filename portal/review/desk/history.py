"""The decisions taken, and how often they upheld each signal."""

from dataclasses import dataclass

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, Prefetch, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from portal.review.desk import labels
from portal.review.desk.frame import for_reviewers, screen
from portal.spam.models import BANS, Action, Decision, Ruling, Tally

DECISIONS_PER_SCREEN = 30
SUBJECTS_SHOWN = 3  # of each decision


class Filters(forms.Form):
    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=2048,
        widget=forms.SearchInput({"placeholder": _("Address, reviewer or reason")}),
    )
    action = forms.ChoiceField(
        label=_("Decision"), required=False, choices=[("", _("Any decision")), *Action.choices]
    )

    def decisions(self) -> QuerySet[Decision]:
        self.is_valid()
        decisions = Decision.objects.order_by("-pk")
        if action := self.cleaned_data.get("action"):
            decisions = decisions.filter(action=action)
        if text := self.cleaned_data.get("q"):
            named = Ruling.objects.filter(address__icontains=text).values("decision")
            decisions = decisions.filter(
                Q(pk__in=named) | Q(reviewer_name__icontains=text) | Q(reason__icontains=text)
            )
        return decisions


@dataclass(frozen=True)
class Record:
    """What reviewers made of one signal's flags, counted in pages."""

    signal: str
    upheld: int
    cleared: int

    @property
    def percent(self) -> int | None:
        judged = self.upheld + self.cleared
        return round(100 * self.upheld / judged) if judged else None


def records() -> dict[str, Record]:
    tallies = Tally.objects.filter(decision__undone_at=None).values("signal")
    banned = Q(decision__action__in=BANS)
    sums = tallies.annotate(
        upheld=Sum("pages", filter=banned, default=0),
        cleared=Sum("pages", filter=~banned, default=0),
    )
    found = {row["signal"]: Record(**row) for row in sums}
    return {signal: found.get(signal, Record(signal, 0, 0)) for signal in labels.SIGNALS}


def described(decision_ids: list[int]) -> QuerySet[Decision]:
    """The decisions, the latest first, with what their table shows."""
    some = Ruling.objects.defer("marks").order_by("pk")[:SUBJECTS_SHOWN]
    return (
        Decision.objects.filter(pk__among=decision_ids)
        .annotate(unshown=Count("rulings") - SUBJECTS_SHOWN)
        .prefetch_related("tallies", Prefetch("rulings", some, "shown"))
        .order_by("-pk")
    )


@require_safe
@for_reviewers
def show(request: HttpRequest) -> HttpResponse:
    filters = Filters(request.GET, label_suffix="")
    ids = filters.decisions().values_list("pk", flat=True)
    sheet = Paginator(ids, DECISIONS_PER_SCREEN).get_page(request.GET.get("page"))
    context = {
        "title": _("Decisions taken"),
        "filters": filters,
        "sheet": sheet,
        "decisions": described(list(sheet)),
        "records": records().values(),
    }
    return screen(request, "history", context)
