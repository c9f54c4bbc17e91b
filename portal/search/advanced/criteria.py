"""What the advanced form's fields mean as a query, and a query as those fields."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any, Literal

from portal.search import syntax
from portal.search.dates import EARLIEST_YEAR, LATEST_YEAR
from portal.search.language import parse, write
from portal.search.language.lexer import phrase_of, tidy
from portal.search.language.parser import all_of, any_of, negated, parts_of, within
from portal.text import tokens

_LIST_MARK = re.compile(r"[,;](?!\d)")  # as in "cat,dog" but not in "1,000"
_SPELLED_OUT_OR = (syntax.Word("or"), syntax.Word("ou"))
_DAY = timedelta(1)


@dataclass(frozen=True)
class Criteria:
    words: str = ""  # in the query language, so it can hold whatever no other field can
    phrase: str = ""
    any_words: str = ""
    without: str = ""
    near: str = ""
    place: Literal["", "title", "url"] = ""  # of what is wanted; exclusions hold everywhere
    site: str = ""
    language: str = ""
    filetype: str = ""
    after: date | None = None  # both days belong to the range
    before: date | None = None

    def query(self) -> str:
        wanted = all_of(self._wanted())
        placed = [
            within(self.place, part) if self.place and not isinstance(part, syntax.Not) else part
            for part in parts_of(wanted)
        ]
        return write(all_of([*placed, *self._unwanted(), *self._filters()]))

    def _wanted(self) -> Iterator[syntax.Node]:
        yield parse(self.words)
        if phrase := phrase_of(self.phrase):
            yield phrase
        yield any_of(_listed(self.any_words))
        near = [write(item) for item in _listed(self.near)]
        yield parse(" NEAR ".join(near))

    def _unwanted(self) -> Iterator[syntax.Node]:
        for item in _listed(self.without):
            yield item if isinstance(item, syntax.Not) else negated(item)

    def _filters(self) -> Iterator[syntax.Node]:
        yield any_of(map(syntax.Site, sites_in(self.site)))
        if self.language:
            yield syntax.Language(self.language)
        if self.filetype:
            yield syntax.Filetype(self.filetype)
        if self.after:
            yield syntax.After(self.after)
        if self.before:
            yield syntax.Before(min(self.before + _DAY, date(LATEST_YEAR, 12, 31)))


def sites_in(text: str) -> list[str]:
    names = re.split(r"[,;]?\s+|[,;](?=[\w-]+\.\w)", re.sub(r'(?i)\bsite:|["<>]', " ", text))
    return [name for name in names if tokens.words(name) and name not in ("OR", "or", "ou")]


def criteria_of(query: str, languages: Collection[str], filetypes: Collection[str]) -> Criteria:
    """Each part of a query in the field that can say it. The rest stays in `words`."""
    parts = parts_of(parse(query))
    for place in ("title", "url", ""):
        criteria = _sorted_into_fields(parts, place, languages, filetypes)
        is_of_use = not place or any(_unplaced(part, place) != part for part in parts)
        if is_of_use and set(parts_of(parse(criteria.query()))) == set(parts):
            return criteria
    return Criteria(words=tidy(query))


def _sorted_into_fields(
    parts: tuple[syntax.Node, ...],
    place: Literal["", "title", "url"],
    languages: Collection[str],
    filetypes: Collection[str],
) -> Criteria:
    criteria = Criteria(place=place)
    for part in (_unplaced(part, place) for part in parts):
        name, value = _field_for(part, languages, filetypes)
        if name != "without" and getattr(criteria, name):
            name, value = "words", write(part)
        if name in ("words", "without"):
            value = f"{getattr(criteria, name)} {value}".strip()
        criteria = replace(criteria, **{name: value})
    return criteria


def _field_for(
    part: syntax.Node, languages: Collection[str], filetypes: Collection[str]
) -> tuple[str, Any]:
    match part:
        case syntax.Phrase(text):
            return "phrase", text
        case syntax.Site(text):
            return "site", text
        case syntax.Or(options) if all(isinstance(option, syntax.Site) for option in options):
            return "site", ", ".join(o.text for o in options if isinstance(o, syntax.Site))
        case syntax.Or(options) if _listed(listed := " ".join(map(write, options))) == [*options]:
            return "any_words", listed
        case syntax.Not(item) if _listed(write(item)) == [item]:
            return "without", write(item)
        case syntax.Near(words, syntax.NEAR_DISTANCE):
            return "near", " ".join(words)
        case syntax.Language(code) if code in languages:
            return "language", code
        case syntax.Filetype(extension) if extension in filetypes:
            return "filetype", extension
        case syntax.After(day) | syntax.Before(day) if day.year > EARLIEST_YEAR:
            return ("after", day) if isinstance(part, syntax.After) else ("before", day - _DAY)
    return "words", write(part)


def _unplaced(part: syntax.Node, place: str) -> syntax.Node:
    return part.part if isinstance(part, syntax.Within) and part.field == place else part


def _listed(text: str) -> list[syntax.Node]:
    """The items of a list, which people separate with spaces, commas or "or"."""
    parts = parts_of(parse(_LIST_MARK.sub(" ", text)))
    items = [item for p in parts for item in (p.parts if isinstance(p, syntax.Or) else [p])]
    return [
        item
        for place, item in enumerate(items)
        if item not in _SPELLED_OUT_OR or place in (0, len(items) - 1)
    ]
