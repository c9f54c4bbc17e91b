"""A page's style sheets together: their rules by what they select, and those that might hide."""

import re
from collections import Counter, defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from portal.extraction import concealment
from portal.extraction.colours import BLACK, WHITE, Colour, blends_into, parse_colour
from portal.extraction.css import Declarations, rules_of
from portal.extraction.purposes import names_a_widget

MAX_SUSPECT_RULES = 1000  # each may cost a pass over the page

_BRACKETS = re.compile(r"\[[^\]]*\]|\([^()]*\)")
_NAME = re.compile(r"[.#](?:[\w-]|\\.)+")
_TAG = re.compile(r"(?:^|[\s>+~])([a-zA-Z][\w-]*)")
_STATE = re.compile(r":(?:hover|focus|active|target|checked|visited)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
_WITHOUT_TEXT = re.compile(r"(?:^|[\s>+~])(?:img|hr|br|input|svg|audio)\b[^\s>+~]*$|:empty$")
_WHOLE_PAGE = ("html", "body", ":root", "*")


class Entry(NamedTuple):
    """A rule, ready for the cascade: entries sort from the weakest to the strongest."""

    specificity: tuple[int, int]
    order: int
    selector: str
    declarations: Declarations
    at_rest: bool  # false if it needs a certain screen, or something done by the visitor
    names: frozenset[str]  # the classes and ids without which it matches nothing


class Styles:
    def __init__(self, sheets: tuple[str, ...]) -> None:
        rules = [rule for sheet in sheets for rule in rules_of(sheet)]
        self._variables = {
            name: value
            for rule in rules
            if rule.always and rule.selector in _WHOLE_PAGE
            for name, value in rule.declarations.items()
            if name.startswith("--")
        }
        # By one class, id or tag that the element itself must have, or else under "*".
        self.by_subject: dict[str, list[Entry]] = defaultdict(list)
        entries = []
        for order, (selector, declarations, always) in enumerate(rules):
            bare = _BRACKETS.sub("", selector)
            names = _NAME.findall(bare)
            ids = sum(name[0] == "#" for name in names)
            classes = len(names) - ids + selector.count("[") + bare.count(":")
            entry = Entry(
                (ids, classes * 100 + len(_TAG.findall(bare))),
                order,
                selector,
                self.resolved(declarations),
                always and not _STATE.search(selector),
                frozenset(name.replace("\\", "") for name in names),
            )
            self.by_subject[_subject(bare)].append(entry)
            entries += [entry] if entry.at_rest else []
        self._backgrounds = {
            entry.selector: paper
            for entry in entries
            if (paper := _opaque(entry.declarations.get("background", "")))
        }
        self._papers = set(self._backgrounds.values())
        self._paper = self._backgrounds.get("body") or self._backgrounds.get("html") or WHITE
        inks = (e.declarations.get("color", "") for e in entries if e.selector in _WHOLE_PAGE)
        self._ink = [BLACK, *filter(None, map(_opaque, inks))][-1]
        self.suspects = [
            entry
            for entry in entries
            if self.might_hide(entry.declarations, entry.selector)
            and entry.selector not in _WHOLE_PAGE
            and not _WITHOUT_TEXT.search(entry.selector)
            and not names_a_widget(_BRACKETS.sub("", entry.selector))
        ][-MAX_SUSPECT_RULES:]
        # The commonest name first: where it is missing, one search rules out many suspects.
        uses = Counter(name for entry in self.suspects for name in entry.names)
        self._suspect_names = [
            (entry, sorted(entry.names, key=uses.__getitem__, reverse=True))
            for entry in self.suspects
        ]

    def suspects_named_in(self, source: bytes) -> list[Entry]:
        """Looking for names in a page's source is far quicker than a pass over its elements."""
        is_there = cache(lambda name: name[1:].encode() in source)
        return [entry for entry, names in self._suspect_names if all(map(is_there, names))]

    def resolved(self, style: Declarations) -> Declarations:
        """With the custom properties of the whole page put in their places."""
        if not any("var(" in value for value in style.values()):
            return style
        return {name: _VARIABLE.sub(self._variable, value) for name, value in style.items()}

    def might_hide(self, style: Declarations, selector: str = "") -> bool:
        """Whether an element with these declarations deserves a closer look."""
        size = concealment.font_size(style, concealment.DEFAULT_FONT_SIZE)
        if size <= concealment.TINY_FONT_SIZE or concealment.box_technique(style):
            return True
        ink = parse_colour(style["color"]) if "color" in style else None
        paper = _opaque(style.get("background", ""))
        if ink is None:
            return paper is not None and blends_into(self._ink, paper)
        if paper := paper or self._background_behind(selector):
            return blends_into(ink, paper)
        # Some other rule may paint what is behind it, but no site hides every element of a kind.
        return blends_into(ink, self._paper) or (
            ink in self._papers and bool(_NAME.search(selector))
        )

    def _background_behind(self, selector: str) -> Colour | None:
        """That of `#header`, for `#header p a`."""
        while selector and selector not in self._backgrounds:
            selector = selector.rpartition(" ")[0]
        return self._backgrounds.get(selector)

    def _variable(self, use: re.Match[str]) -> str:
        return self._variables.get(use[1]) or (use[2] or "").strip() or use[0]


@lru_cache(maxsize=64)
def styles_of(sheets: tuple[str, ...]) -> Styles:
    return Styles(sheets)


def _opaque(value: str) -> Colour | None:
    colour = concealment.background_colour(value)
    return colour if colour and colour.alpha == 1 else None


def _subject(selector: str) -> str:
    compound = re.split(r"[\s>+~]", selector)[-1]
    if name := _NAME.search(compound):
        return name[0].replace("\\", "")
    return tag[1].lower() if (tag := _TAG.match(compound)) else "*"
