"""Dates as sitemaps, feeds and archives write them."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?(?:[T ]+(\d\d?:.*)|Z|[+-]\d\d:\d\d)?"
)
_ZONE_NAME = re.compile(r"(?:UTC|GMT)(?=[+-])")
_MAX_LENGTH = 64


def parse_date(text: str) -> datetime | None:
    """A W3C (ISO 8601) or mail (RFC 5322) date, in UTC; None for `01/02/2024`, which is either."""
    text = text.strip().upper()[:_MAX_LENGTH]
    try:
        if match := _YEAR_FIRST.fullmatch(text):
            year, month, day, time = match.groups("")
            time = _ZONE_NAME.sub("", time.replace(" ", "")).replace("UTC", "Z").replace("GMT", "Z")
            time = f"0{time}" if time[1:2] == ":" else time
            date = datetime.fromisoformat(f"{year}-{month or 1:0>2}-{day or 1:0>2}T{time or '00'}")
        elif text[:8].isdigit():
            date = datetime.fromisoformat(text)
        else:
            date = parsedate_to_datetime(text if ":" in text else f"{text} 00:00")
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
