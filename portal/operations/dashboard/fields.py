"""Form fields that take addresses, numbers and patterns as people type them."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from portal.net import urls
from portal.webmasters.submitting.answers import Answer

MOST_PATTERNS = 200  # each is tried on each new link

_GROUPED = re.compile(r"\d{1,3}([,.'\s]\d{3})+")
_SECOND_ADDRESS = re.compile(r"\s(https?://|www\.)", re.IGNORECASE)
_WEB_ADDRESS = re.compile(r"https?://[^/]*", re.IGNORECASE)
_REGULAR_EXPRESSION = re.compile(r"^\^|\\|^\.\*|/\.\*$|\.\+|\(\?")
_SPACE_IN_A_NAME = re.compile(r"\s(?![/*])")
_ROBOTS_LINE = re.compile(r"(dis)?allow\s*:", re.IGNORECASE)


class AddressField(forms.CharField):
    """Gives a URL in normal form."""

    widget = forms.TextInput({"inputmode": "url", "autocapitalize": "off", "spellcheck": "false"})

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        if _SECOND_ADDRESS.search(typed):
            raise ValidationError(_("Give one address at a time."))
        try:
            return typed and urls.from_typed(typed)
        except urls.BadUrlError as error:
            raise ValidationError(Answer(error.cause).label) from None


class CountField(forms.IntegerField):
    """250000, 250,000 or 250 000."""

    widget = forms.TextInput({"inputmode": "numeric"})

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").strip()
        return super().to_python(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text)


class SecondsField(forms.FloatField):
    """0.5 or 0,5."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class PatternsField(forms.CharField):
    """Paths as in robots.txt, one on each line. A pasted address stands for its path."""

    widget = forms.Textarea({"rows": 4, "autocapitalize": "off", "spellcheck": "false"})

    def to_python(self, value: Any) -> str:
        lines = filter(None, map(str.strip, (value or "").splitlines()))
        return "\n".join(dict.fromkeys(map(_as_pattern, lines)))

    def validate(self, value: str) -> None:
        lines = value.splitlines()
        if len(lines) > MOST_PATTERNS or max(map(len, lines), default=0) > urls.MAX_LENGTH:
            words = _("At most %(lines)d patterns, of %(length)d characters each.")
            raise ValidationError(words % {"lines": MOST_PATTERNS, "length": urls.MAX_LENGTH})
        for line in lines:
            if fault := _fault_of(line):
                raise ValidationError(fault, params={"line": line})


def _as_pattern(line: str) -> str:
    if origin := _WEB_ADDRESS.match(line):
        line = line[origin.end() :].partition("#")[0] or "/"
    return _SPACE_IN_A_NAME.sub("%20", line)


def _fault_of(line: str) -> str | None:
    if _ROBOTS_LINE.match(line):
        return _("Give the path alone, without “Allow:” or “Disallow:”: %(line)s")
    if len(line.split()) > 1:
        return _("Put each pattern on a line of its own: %(line)s")
    if _REGULAR_EXPRESSION.search(line):
        return _("A pattern is not a regular expression. Only * and $ are special: %(line)s")
    return None
