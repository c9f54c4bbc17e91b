"""For the admin's frame and the operator's screens, which borrow from the public pages."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.template import engines
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from portal.frontier import reasons
from portal.frontier.models import Site, State
from portal.web import formats
from portal.webmasters.console.chart import Chart

# These come first in the menu, under names that need no app's heading above them.
_MENU = {
    "Site": gettext_lazy("Sites"),
    "Url": gettext_lazy("URLs"),
    "Case": gettext_lazy("Review queue"),
    "Decision": gettext_lazy("Decisions taken"),
    "PendingSite": gettext_lazy("Approvals"),
}

register = template.Library()
register.filter(formats.readable)


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> list[dict[str, Any]]:
    """What this user may open, with the entry that the page belongs to marked as current."""
    apps = sorted(context.get("available_apps") or [], key=lambda app: app["app_label"] == "auth")
    models = {model["object_name"]: model for app in apps for model in app["models"]}
    keys = [key for key in {**_MENU, **models} if key in models]
    links = [(_MENU.get(key, models[key]["name"]), models[key]["admin_url"]) for key in keys]
    path, home = context["request"].path, reverse("admin:index")
    return [
        {"name": _("Dashboard"), "url": home, "is_current": path == home},
        *({"name": n, "url": url, "is_current": path.startswith(url)} for n, url in links if url),
    ]


@register.simple_tag
def bars(chart: Chart, title: str) -> str:
    return _console_macros().bars(chart, title)


@register.filter
def badge(state: str) -> str:
    return _console_macros().badge(state, State(state).label)


@register.filter
def number(value: float) -> str:
    return formats.number(value, language=_language())


@register.filter
def minute(moment: datetime) -> str:
    return formats.minute(moment, _language())


@register.filter
def duration(span: timedelta) -> str:
    """In the largest unit of which there are at least two."""
    units = ((86_400, _("%(count)d d")), (3600, _("%(count)d h")), (60, _("%(count)d min")))
    seconds = span.total_seconds()
    size, words = next((unit for unit in units if seconds >= 2 * unit[0]), (1, _("%(count)d s")))
    return (words % {"count": seconds // size}).replace(" ", "\xa0")


@register.filter
def neighbours(page: Page) -> Iterable[int | str]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)


@register.filter
def setback(site: Site) -> str:
    return reasons.in_words(site.put_off_reason, site.put_off_detail)


def _language() -> str:
    return get_language() or settings.LANGUAGE_CODE


def _console_macros() -> Any:
    return engines.all()[0].get_template("webmasters/parts.html").template.module  # type: ignore[attr-defined]
