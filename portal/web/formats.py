"""Dates and numbers as a language writes them. Django's formatting is slow, so it is cached."""

from datetime import UTC, date, datetime
from functools import lru_cache

from django.utils import dateformat, translation
from django.utils.formats import number_format
from markupsafe import Markup


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def day(moment: datetime) -> Markup:
    """A `<time>` element that reads "2 Jan 2027"."""
    words = _day(moment.date(), translation.get_language())
    return Markup(f'<time datetime="{timestamp(moment)}">{words}</time>')


def minute(moment: datetime) -> Markup:
    """A `<time>` element that reads "2 Jan 2027, 14:05 UTC"."""
    words = _day(moment.date(), translation.get_language())
    return Markup(f'<time datetime="{timestamp(moment)}">{words}, {moment:%H:%M}\xa0UTC</time>')


def number(value: float, decimals: int = 0) -> str:
    if not decimals and 0 <= value < 999:
        return str(round(value))
    return number_format(round(value, decimals), decimals, force_grouping=True)


@lru_cache(maxsize=1024)
def _day(value: date, language: str) -> str:
    with translation.override(language):
        return dateformat.format(value, "j\xa0M\xa0Y")
