"""What the desk's buttons do."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from portal.review import decisions, subjects
from portal.review.desk.frame import LARGEST_ID, IdField, address, for_reviewers
from portal.review.desk.order import Filters, following
from portal.review.reports import MessageField
from portal.spam.models import SITE_ACTIONS, Action, Case, Decision, Ruling

MAX_REASON_LENGTH = 1000


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        one = IdField(required=True)
        return [one.clean(each) for each in value or ()]


class DecisionForm(forms.Form):
    action = forms.ChoiceField(choices=Action)
    reason = MessageField(required=False, max_length=MAX_REASON_LENGTH)
    subject = IdsField(required=False)
    site_of_pages = IdsField(required=False)  # all of a site's cases, those not on the screen too
    seen = IdField(required=True)  # the latest decision when the screen was drawn
    current = IdField()  # the case whose screen it was, unless it was the queue


@require_POST
@for_reviewers
def decide(request: HttpRequest) -> HttpResponse:
    filters, form = Filters(request.GET), DecisionForm(request.POST)
    queue = address("case_changelist", **filters.chosen)
    if not form.is_valid():
        messages.error(request, " ".join(str(errors[0]) for errors in form.errors.values()))
        return redirect(queue)
    fields, action = form.cleaned_data, Action(form.cleaned_data["action"])
    of_sites = filters.cases().filter(site__among=fields["site_of_pages"])
    chosen = subjects.find({*fields["subject"], *of_sites.values_list("pk", flat=True)})
    if action not in SITE_ACTIONS:
        chosen = [subject for subject in chosen if not subject.is_site]
    if objection := _objection(chosen, fields["seen"]):
        messages.warning(request, objection)
        return redirect(queue)
    next_case = fields["current"] and following(
        filters.cases(), fields["current"], leave_site=action in SITE_ACTIONS
    )
    decision = decisions.decide(cast(User, request.user), action, chosen, fields["reason"])
    if next_case and Case.objects.filter(pk=next_case).exists():
        return redirect(address("case", next_case, **filters.chosen, done=decision.pk))
    return redirect(address("case_changelist", **filters.chosen, done=decision.pk))


@require_POST
@for_reviewers
def undo(request: HttpRequest, decision_id: int) -> HttpResponse:
    if decision_id > LARGEST_ID or not Decision.objects.filter(pk=decision_id).exists():
        raise Http404
    if decisions.undo(cast(User, request.user), decision_id):
        messages.success(request, _("The decision is undone."))
    else:
        messages.warning(request, _("That decision was undone already."))
    if "from_history" in request.POST:
        return redirect(address("decision_changelist"))
    chosen = Filters(request.GET).chosen
    ruled = list(Ruling.objects.filter(decision=decision_id).values_list("subject", flat=True)[:2])
    if len(ruled) == 1 and any(not subject.is_site for subject in subjects.find(ruled)):
        return redirect(address("case", ruled[0], **chosen))
    return redirect(address("case_changelist", **chosen))


def _objection(chosen: list[subjects.Subject], seen: int) -> str:
    if not chosen:
        return _("Nothing was decided: no page was selected.")
    ids = {pk for subject in chosen for pk in (subject.id, subject.site_id)}
    since = Ruling.objects.standing().filter(subject__among=ids, decision__gt=seen)
    if ruling := since.select_related("decision").last():
        return _("Nothing was changed: %(reviewer)s has just decided on %(address)s.") % {
            "reviewer": ruling.decision.reviewer_name,
            "address": ruling.address,
        }
    return ""
