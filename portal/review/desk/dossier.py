"""The screen on which one case is decided."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from portal.corpus.models import Page, Standing
from portal.frontier.models import Site
from portal.review import subjects
from portal.review.desk import drawing, history
from portal.review.desk.frame import LARGEST_ID, for_reviewers, screen
from portal.review.desk.order import Filters, following
from portal.review.desk.preview import preview_of
from portal.review.models import Appeal, Report
from portal.spam.cases import Verdicts, visibility_of
from portal.spam.evidence import combined
from portal.spam.models import Case, Flag, Ruling

LATEST = 20  # reports, appeals, decisions and other pages shown


@require_safe
@for_reviewers
def show(request: HttpRequest, subject_id: int) -> HttpResponse:
    found = subjects.find([subject_id]) if subject_id <= LARGEST_ID else []
    if not found:
        raise Http404
    subject, filters = found[0], Filters(request.GET)
    site = Site.objects.get(pk=subject.site_id)
    both = [subject.id, site.pk]
    rulings = Ruling.objects.filter(subject__in=both)
    if subject.is_site:
        rulings = Ruling.objects.filter(site_id=site.pk)
    decision_ids = rulings.order_by("-decision_id").values_list("decision", flat=True).distinct()
    reports = Report.objects.filter(subject=subject.id, decision=None).order_by("-pk")
    appeals = Appeal.objects.filter(subject__in=both).select_related("user", "decision")
    context = {
        "title": subject.address,
        "subject": subject,
        "site": site,
        "site_is_banned": site.status == Site.Status.BANNED,
        "is_banned": subject.id in Verdicts.on([subject.id]).banned,
        "site_pages": site.pages.count(),
        "site_cases": Case.objects.filter(site=site, priority__gt=0).count(),
        "reports": reports[:LATEST],
        "report_count": reports.count(),
        "appeals": appeals.order_by("-pk")[:LATEST],
        "decisions": history.described(list(decision_ids[:LATEST])),
        "query": urlencode(filters.chosen),
        "next_case": following(filters.cases(), subject.id),
    }
    if subject.is_site:
        accused = Page.objects.filter(site=site, flags__excused=False).distinct().defer("topics")
        context["accused"] = accused.order_by("-popularity").prefetch_related("flags")[:LATEST]
    elif page := Page.objects.filter(pk=subject.id).first():
        context |= _about(page)
    return screen(request, "case", context)


def _about(page: Page) -> dict[str, Any]:
    flags = list(Flag.objects.filter(page=page).order_by("excused", "-score", "signal"))
    records = history.records()
    return {
        "title": page.title or page.address,
        "page": page,
        "is_demoted": page.standing == Standing.FLAGGED,
        "score": combined(flag.score for flag in flags if not flag.excused),
        "visibility": visibility_of(page.reach, page.popularity),
        "findings": [(flag, records[flag.signal], drawing.of(flag.facts)) for flag in flags],
        "preview": preview_of(page, flags),
    }
