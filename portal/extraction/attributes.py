"""Refuses an HTML tag with too many attributes before it is parsed.

The parser compares each attribute with those before it, so its time grows with their square.
"""

import re

from portal.extraction.document import UnreadableError
from portal.extraction.limits import MAX_ATTRIBUTES

# Only a page with this many characters between two tags is looked at. Too many attributes take
# more than twice as many.
_STRETCH = MAX_ATTRIBUTES

_ATTRIBUTE = r"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+"""
# Matches as far as the first tag that has too many.
_SOUND_MARKUP = re.compile(
    rf"""(?: [^<]++
        | <!--.*?(?:-->|\Z)
        | <(?!script\b|style\b|textarea\b) /?[a-z][^\s/>]*+
            (?:{_ATTRIBUTE}){{0,{MAX_ATTRIBUTES}}}+ [\s/]*+ (?:>|\Z)
        | <(script|style|textarea)\b (?:{_ATTRIBUTE}){{0,{MAX_ATTRIBUTES}}}+ [\s/]*+ (?:>|\Z)
            (?:[^<]++|<(?!/\1))*+
        | <(?!/?[a-z])
    )*+""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE | re.ASCII,
)


def check_attributes(markup: str) -> None:
    starts = range(0, len(markup) - _STRETCH, _STRETCH)
    if all(markup.find("<", start, start + _STRETCH) >= 0 for start in starts):
        return
    if not _SOUND_MARKUP.fullmatch(markup):
        raise UnreadableError("too_large")
