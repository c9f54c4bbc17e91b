"""The public page on which a visitor reports a result."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from portal.corpus.models import Page, Standing
from portal.net import urls
from portal.review import pleas
from portal.review.models import Report
from portal.runtime import bulk, ratelimit
from portal.web.errors import too_many_requests

HOUR = 3600
REPORTS_PER_HOUR = 10  # from one visitor
REPEAT_AFTER = 7 * 24 * HOUR  # until then, a visitor's second report of a page is not counted
MAX_WAITING = 100  # reports of one page; more would tell the reviewer nothing
MAX_MESSAGE_LENGTH = 1000


class MessageField(forms.CharField):
    """Text whose line breaks count as one character each, as they do in the browser's limit."""

    def to_python(self, value: str | None) -> str | None:
        return super().to_python(value and value.replace("\r\n", "\n"))


class ReportForm(forms.Form):
    url = forms.CharField(label=_("Address of the page"), max_length=urls.MAX_LENGTH)
    kind = forms.ChoiceField(
        label=_("What is wrong with it?"), choices=Report.Kind, widget=forms.RadioSelect
    )
    message = MessageField(
        label=_("Details (optional)"),
        required=False,
        max_length=MAX_MESSAGE_LENGTH,
        widget=forms.Textarea({"rows": 4}),
    )

    def clean_url(self) -> Page:
        try:
            url = urls.from_typed(self.cleaned_data["url"])
        except urls.BadUrlError:
            raise forms.ValidationError(_("This is not the address of a web page.")) from None
        spellings = [url, url.replace("https:", "http:", 1)]  # typed without a scheme, it got https
        pages = Page.objects.exclude(standing=Standing.BANNED)
        for spelling in spellings:
            if page := pages.filter(pk=urls.id_of(spelling)).first():
                return page
        raise forms.ValidationError(_("No page in our results has this address."))


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = ReportForm(initial={"url": request.GET.get("url", ""), "kind": Report.Kind.SPAM})
        return render(request, "review/report.html", {"form": form})
    form = ReportForm(request.POST)
    if not form.is_valid():
        return render(request, "review/report.html", {"form": form}, status=400)
    visitor, page = ratelimit.visitor_address(request), form.cleaned_data["url"]
    if not (verdict := ratelimit.allow("report", visitor, REPORTS_PER_HOUR, HOUR)):
        return too_many_requests(request, verdict.wait)
    if ratelimit.allow("report-once", (visitor, page.pk), 1, REPEAT_AFTER):
        file(page, form.cleaned_data["kind"], form.cleaned_data["message"])
    return redirect("report-sent")


def report_sent(request: HttpRequest) -> HttpResponse:
    return render(request, "review/report_sent.html")


def file(page: Page, kind: str, message: str) -> None:
    """Put the page in the queue. Its standing is for a reviewer to change."""
    with bulk.writing():
        if Report.objects.filter(subject=page.pk, decision=None).count() < MAX_WAITING:
            Report.objects.create(
                subject=page.pk,
                site_id=page.site_id,
                address=page.address,
                kind=kind,
                message=message,
            )
            pleas.queue([page.pk])
