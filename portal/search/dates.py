"""Dates as people type them, in English and French."""

import calendar
import re
from datetime import date, timedelta
from typing import NamedTuple

from portal.text.tokens import fold

_MONTHS = [
    ("january", "janvier"),
    ("february", "fevrier"),
    ("march", "mars"),
    ("april", "avril"),
    ("may", "mai"),
    ("june", "juin"),
    ("july", "juillet"),
    ("august", "aout"),
    ("september", "septembre"),
    ("october", "octobre"),
    ("november", "novembre"),
    ("december", "decembre"),
]
_DAYS_AGO = {"today": 0, "aujourd hui": 0, "yesterday": 1, "hier": 1, "avant hier": 2}
_IDLE_WORD = re.compile(
    r"the|of|le|st|nd|rd|th|er|e|eme"
    r"|(?:mon|tue|tues|wed|wednes|thu|thur|thurs|fri|sat|satur|sun)(?:day)?"
    r"|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche"
)
_PIECE = re.compile(r"[0-9]+|[^\W0-9_]+")
_TIME_OF_DAY = re.compile(r"(?<=\d)[t ]\d\d?:\d\d[\d:.+z-]*$")
_COMPACT = re.compile(r"^(\d{4})(\d\d)(\d\d)$")
EARLIEST_YEAR, LATEST_YEAR = 1900, 2199  # any other is a slip of the finger


class Period(NamedTuple):
    """A day, a month or a year. Both ends belong to it."""

    first: date
    last: date


class DateError(ValueError):
    """`cause` is unreadable, impossible, no_year, or ambiguous with the two `readings`."""

    def __init__(self, cause: str, readings: tuple[date, ...] = ()) -> None:
        super().__init__(cause)
        self.cause = cause
        self.readings = readings


def read_period(text: str, today: date, *, day_first: bool) -> Period:
    """`day_first` is for a language in which 03/04/2026 can only be the third of April."""
    text = _COMPACT.sub(r"\1-\2-\3", _TIME_OF_DAY.sub("", fold(text).strip()))
    pieces = [piece for piece in _PIECE.findall(text) if not _IDLE_WORD.fullmatch(piece)]
    if (days_ago := _DAYS_AGO.get(" ".join(pieces))) is not None:
        return Period(today - timedelta(days_ago), today - timedelta(days_ago))
    numbers = [piece for piece in pieces if piece.isascii() and piece.isdigit()]
    names = [piece for piece in pieces if piece not in numbers]
    if not 0 < len(pieces) <= 3 or len(names) > 1 or any(len(number) > 4 for number in numbers):
        raise DateError("unreadable")
    month = _month_named(names[0]) if names else None

    year_leads = bool(numbers) and len(numbers[0]) == 4
    if not numbers or not (year_leads or len(numbers[-1]) == 4 or len(pieces) == 3):
        raise DateError("no_year")
    year = _year(numbers.pop(0 if year_leads else -1), today)
    rest = [int(number) for number in numbers]
    if month:
        return _period(year, month, *rest)
    if year_leads or len(rest) < 2:
        return _period(year, *rest)
    return _period(year, *_month_and_day(year, *rest, day_first=day_first))


def _month_named(name: str) -> int:
    months = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if len(name) >= 3 and any(whole.startswith(name) for whole in names)
    ]
    if len(months) != 1:
        raise DateError("unreadable")
    return months[0]


def _year(digits: str, today: date) -> int:
    if len(digits) != 2:
        return int(digits)
    return int(digits) + (2000 if 2000 + int(digits) <= today.year + 10 else 1900)


def _month_and_day(year: int, left: int, right: int, *, day_first: bool) -> tuple[int, int]:
    if day_first or left > 12 or left == right:
        return right, left
    if right > 12:
        return left, right
    readings = (_period(year, right, left).first, _period(year, left, right).first)
    raise DateError("ambiguous", readings)


def _period(year: int, month: int | None = None, day: int | None = None) -> Period:
    if not EARLIEST_YEAR <= year <= LATEST_YEAR:
        raise DateError("impossible")
    try:
        if month is None:
            return Period(date(year, 1, 1), date(year, 12, 31))
        if day is None:
            first = date(year, month, 1)
            return Period(first, first.replace(day=calendar.monthrange(year, month)[1]))
        return Period(date(year, month, day), date(year, month, day))
    except ValueError:
        raise DateError("impossible") from None
