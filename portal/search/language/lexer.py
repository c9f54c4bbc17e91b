"""Cutting a query into terms and operators. Whatever is no operator is a word."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from portal.search import syntax
from portal.search.dates import DateError, read_period
from portal.text import tokens

MOST_CHARACTERS = 1000
MOST_WORDS = 64
FARTHEST_NEAR = 100  # words; NEAR/500 is taken as this

QUOTES = '"“”„‟«»″＂「」『』'
_QUOTED = rf"«[^»]*»|「[^」]*」|(?<!\d)[{QUOTES}][^{QUOTES}]*[{QUOTES}]"  # 5" is five inches
_BARE = rf"[^\s(){QUOTES}]"
_DASH = "[-−–]"
# An address may hold parentheses, as Wikipedia's do, but one that it did not open ends a group.
_ADDRESS = rf"{_BARE}(?:{_BARE}|\({_BARE}*\))*"
_INVISIBLE = re.compile("[\0-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufeff]")
_NAMES = "intitle|inurl|site|link|related|filetype|lang|before|after"
_FILTER = re.compile(
    rf"(site|link|related):(?: (?={_BARE}+\.\w))?({_QUOTED}|{_ADDRESS})"
    rf"|(filetype|lang|before|after):({_QUOTED}|{_BARE}+)",
    re.IGNORECASE | re.ASCII,
)
_TOKEN = re.compile(
    rf"(?P<OPEN>\()|(?P<CLOSE>\))"
    rf"|(?P<NOT>(?<![^\s(:]){_DASH}(?!{_DASH}|[\s)]|$))"  # not in --force or poly(A)-binding
    rf"|(?P<WITHIN>(?ai:intitle|inurl):(?= ?[^\s)]))"
    rf"|(?P<OR>OR(?!{_BARE}))|(?P<AND>AND(?!{_BARE}))|(?P<NEAR>NEAR(?:/[0-9]+)?(?!{_BARE}))"
    rf"|(?P<phrase>{_QUOTED})"
    rf"|(?P<word>https?://{_ADDRESS}|(?!{_DASH}(?!{_DASH})){_BARE}+)|."
)
_ADDRESS_FILTERS: dict[str, type[syntax.Site | syntax.LinksTo | syntax.Related]] = {
    "site": syntax.Site,
    "link": syntax.LinksTo,
    "related": syntax.Related,
}


class QueryTooLongError(ValueError):
    """Its message is for the person who typed the query."""


class Kind(Enum):
    TERM = auto()
    OPEN = auto()
    CLOSE = auto()
    NOT = auto()
    WITHIN = auto()
    OR = auto()
    AND = auto()
    NEAR = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int  # in `tidy(query)`
    term: syntax.Node | None = None


def tidy(query: str) -> str:
    """The query with single spaces, and without what pasting brings along unseen."""
    return " ".join(_INVISIBLE.sub(" ", query).split())


def lex(query: str) -> list[Token]:
    if len(query.strip()) > MOST_CHARACTERS:
        message = _("This search is too long. Shorten it to %(most)d characters or fewer.")
        raise QueryTooLongError(message % {"most": MOST_CHARACTERS})
    found = list(_tokens(tidy(query)))
    if sum(map(_word_count, found)) > MOST_WORDS:
        message = _("This search has too many words. Shorten it to %(most)d words or fewer.")
        raise QueryTooLongError(message % {"most": MOST_WORDS})
    return found


def near_distance(operator: Token) -> int:
    digits = operator.text.partition("/")[2]
    return min(max(int(digits), 1), FARTHEST_NEAR) if digits else syntax.NEAR_DISTANCE


def phrase_of(text: str) -> syntax.Phrase | None:
    text = _unquoted(text)
    return syntax.Phrase(text) if tokens.words(text) else None


def _tokens(query: str) -> Iterator[Token]:
    place = 0
    while place < len(query):
        found = _FILTER.match(query, place)
        term: syntax.Node | None = _filter(*filter(None, found.groups())) if found else None
        if not (found and term):
            found = _TOKEN.match(query, place)
            assert found
            if found.lastgroup and found.lastgroup in Kind.__members__:
                yield Token(Kind[found.lastgroup], found[0], place)
            elif found.lastgroup:
                term = phrase_of(found[0]) if found["phrase"] else _word(found[0])
        if term:
            yield Token(Kind.TERM, found[0], place, term)
        place = found.end()


def _word(text: str) -> syntax.Word | syntax.Prefix | None:
    if not tokens.words(text):
        return None
    if text.endswith("*"):
        return syntax.Prefix(text.rstrip("*"))
    # Left on, the colon would make an operator of it beside another word.
    return syntax.Word(text[:-1] if re.fullmatch(f"(?ai:{_NAMES}):", text) else text)


def _filter(name: str, value: str) -> syntax.Filter | None:
    value = _unquoted(value)
    match name.lower():
        case "site" | "link" | "related" as name if tokens.words(value):
            return _ADDRESS_FILTERS[name](value)
        case "filetype" if found := re.fullmatch(r"\*?\.?([a-z0-9]{1,8})[,;.]?", value.lower()):
            return syntax.Filetype(found[1])
        case "lang" if found := re.fullmatch(r"([a-z]{2,3})(?:[-_][\w-]+)?[,;.]?", value.lower()):
            return syntax.Language(found[1])
        case "before" | "after" as name:
            try:
                day = read_period(value, datetime.now(UTC).date(), day_first=False).first
            except DateError:
                return None
            return syntax.Before(day) if name == "before" else syntax.After(day)
    return None


def _unquoted(text: str) -> str:
    return " ".join(re.sub(f"[{QUOTES}]", " ", text).split())


def _word_count(token: Token) -> int:
    if isinstance(token.term, syntax.Phrase):
        return len(token.term.text.split())
    return 1 if token.term else 0
