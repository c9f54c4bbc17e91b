"""The public form, and the status page of what was sent through it."""

from itertools import islice

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from portal.runtime import ratelimit
from portal.webmasters import reach
from portal.webmasters.limits import HOUR, refusing_form
from portal.webmasters.models import Policy, Submission
from portal.webmasters.submitting import pasted, progress, submissions

MOST_LINES = 500
MOST_CHARACTERS = 500_000
SUBMISSIONS_PER_HOUR = 20  # from one visitor


class SubmissionForm(forms.Form):
    addresses = forms.Field(
        label=_("Addresses"),
        help_text=_("A page, a site or a sitemap. For several, put one on each line."),
        error_messages={"required": _("Give at least one address.")},
        widget=forms.Textarea(
            {
                "rows": 6,
                "placeholder": "example.org",
                "spellcheck": "false",
                "autocapitalize": "none",
            }
        ),
    )

    def clean_addresses(self) -> list[str]:
        text = self.cleaned_data["addresses"]
        entries = list(islice(pasted.entries(text[:MOST_CHARACTERS]), MOST_LINES + 1))
        if len(entries) > MOST_LINES or len(text) > MOST_CHARACTERS:
            raise forms.ValidationError(
                _("Send at most %(limit)d addresses at a time, or the address of a sitemap."),
                params={"limit": MOST_LINES},
            )
        if not entries:
            raise forms.ValidationError(self.fields["addresses"].error_messages["required"])
        return entries


@require_http_methods(["GET", "HEAD", "POST"])
def submit(request: HttpRequest) -> HttpResponse:
    policy = Policy.current()
    is_post = request.method == "POST"
    form = SubmissionForm(request.POST if is_post else None)
    form.initial["addresses"] = request.GET.get("url", "")
    context = {"form": form, "policy": policy, "demo_url": settings.DEMO_URL}
    if not is_post:
        return render(request, "webmasters/submit.html", context)
    if policy.is_closed:
        return render(request, "webmasters/submit.html", context, status=403)
    verdict = ratelimit.allow(
        "submit", ratelimit.visitor_address(request), SUBMISSIONS_PER_HOUR, HOUR
    )
    if not verdict:
        return refusing_form(request, "webmasters/submit.html", context, verdict.wait)
    if not form.is_valid():
        return render(request, "webmasters/submit.html", context, status=400)
    try:
        submission = submissions.take(form.cleaned_data["addresses"])
    except reach.BusyError as busy:
        return refusing_form(request, "webmasters/submit.html", context, busy.wait)
    return redirect("submission", submission.token)


@require_safe
@never_cache
def status(request: HttpRequest, token: str) -> HttpResponse:
    submission = get_object_or_404(Submission, token=token)
    context = {
        "submission": submission,
        "lines": progress.follow(submission),
        "kept_until": submission.created_at + submissions.KEPT_FOR,
    }
    return render(request, "webmasters/submission.html", context)
