"""For the admin's frame and the operator's screens, which borrow from the public pages."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django import template
from django.core.paginator import Page
from django.template import engines
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from portal.frontier import reasons
from portal.frontier.models import Site, State
from portal.web import formats
from portal.webmasters.console.chart import Chart

MENU_ORDER = ("frontier", "webmasters", "review", "auth")

register = template.Library()
register.filter(formats.readable)


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> list[dict[str, Any]]:
    """What this user may open, with the entry that the page belongs to marked as current."""
    apps = {app["app_label"]: app["models"] for app in context.get("available_apps", ())}
    labels = dict.fromkeys([*MENU_ORDER, *apps])
    path, home = context["request"].path, reverse("admin:index")
    links = [(m["name"], m["admin_url"]) for label in labels for m in apps.get(label, ())]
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
    return formats.number(value, language=get_language())


@register.filter
def minute(moment: datetime) -> str:
    return formats.minute(moment, get_language())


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


def _console_macros() -> Any:
    return engines.all()[0].get_template("webmasters/parts.html").template.module  # type: ignore[attr-defined]
