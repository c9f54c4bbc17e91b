"""Dates, numbers and addresses as people read them."""

import re
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from urllib.parse import quote_plus, unquote

from django.conf.locale import LANG_INFO
from django.utils import dateformat, translation
from django.utils.formats import get_format
from markupsafe import Markup

_PLAIN_PARAMETER = re.compile(r"[\w.~:/-]*", re.ASCII)
_ESCAPED_LETTERS = re.compile(r"(?:%[89A-F][0-9A-F])+")
_PUNYCODE = re.compile(r"(?<![^.])xn--([a-z0-9-]+)")
_LATIN_LABEL = re.compile("[a-z0-9ß-öø-ÿœ-]*[ß-öø-ÿœ][a-z0-9-]*")


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def day(moment: datetime, language: str) -> Markup:
    """A `<time>` element that reads "2 January 2027"."""
    words = _day(moment.date(), language)
    return Markup(f'<time datetime="{timestamp(moment)}">{words}</time>')


def minute(moment: datetime, language: str) -> Markup:
    """A `<time>` element that reads "2 January 2027, 14:05 UTC"."""
    words = _day(moment.date(), language)
    return Markup(f'<time datetime="{timestamp(moment)}">{words}, {moment:%H:%M}\xa0UTC</time>')


def number(value: float, decimals: int = 0, *, language: str) -> str:
    return f"{value:z,.{decimals}f}".translate(_separators(language))


def language_name(code: str) -> str:
    if code == "zh":  # Django names only its two scripts
        return translation.gettext("Chinese")
    if code not in LANG_INFO:
        return code.upper()
    return translation.get_language_info(code)["name_translated"].capitalize()


def readable(url: str) -> str:
    """`example.org/café` for `https://example.org/caf%C3%A9`: to read, not to follow."""
    host, slash, path = url.partition("://")[2].removesuffix("/").partition("/")
    return _PUNYCODE.sub(_latin_label, host) + slash + _ESCAPED_LETTERS.sub(_letters, path)


def as_parameter(text: str) -> str:
    """`text` as the value in a query string. Most need no quoting, which is slow."""
    return text if _PLAIN_PARAMETER.fullmatch(text) else quote_plus(text, ":/")


def _letters(escapes: re.Match[str]) -> str:
    """Only letters are decoded: invisible and bidirectional characters could disguise a URL."""
    decoded = unquote(escapes[0])
    return decoded if decoded.isalnum() else escapes[0]


def _latin_label(encoded: re.Match[str]) -> str:
    """Only accented Latin letters are decoded: those of other scripts can pass for plain ones."""
    try:
        label = encoded[1].encode().decode("punycode")
    except UnicodeError:
        return encoded[0]
    return label if _LATIN_LABEL.fullmatch(label) else encoded[0]


@cache
def _separators(language: str) -> dict[int, str]:
    formats = {",": "THOUSAND_SEPARATOR", ".": "DECIMAL_SEPARATOR"}
    return {ord(sign): get_format(name, language) for sign, name in formats.items()}


@lru_cache(maxsize=1024)  # Django's formatting takes as long as rendering a whole result
def _day(value: date, language: str) -> str:
    with translation.override(language):
        return dateformat.format(value, "j\xa0F\xa0Y")
