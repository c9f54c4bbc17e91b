"""A page's style sheets together: their rules by what they select, and those that might hide."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from portal.extraction import concealment
from portal.extraction.colours import BLACK, WHITE, Colour, blends_into, parse_colour
from portal.extraction.css import Declarations, rules_of
from portal.extraction.purposes import names_a_widget

MAX_SUSPECT_RULES = 1000  # each may cost a pass over the page
MAX_BACKGROUNDS = 200  # each is compared with each colour of text

_BRACKETS = re.compile(r"\[[^\]]*\]|\([^()]*\)")
_NAME = re.compile(r"[.#](?:[\w-]|\\.)+")
_TAG = re.compile(r"(?:^|[\s>+~])([a-zA-Z][\w-]*)")
_STATE = re.compile(r":(?:hover|focus|active|target|checked|visited)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
_WHOLE_PAGE = ("html", "body", ":root", "*")


class Entry(NamedTuple):
    """A rule, ready for the cascade: entries sort from the weakest to the strongest."""

    specificity: tuple[int, int]
    order: int
    selector: str
    declarations: Declarations
    at_rest: bool  # false if it needs a certain screen, or something done by the visitor
    names: tuple[bytes, ...]  # the classes and ids without which it matches nothing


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
                tuple(name[1:].replace("\\", "").encode() for name in names),
            )
            self.by_subject[_subject(bare)].append(entry)
            entries += [entry] if entry.at_rest else []
        self._papers = self._colours(entries, "background", WHITE)
        whole_page = [entry for entry in entries if entry.selector in _WHOLE_PAGE]
        self._inks = self._colours(whole_page, "color", BLACK)
        self.suspects = [
            entry
            for entry in entries
            if self.might_hide(entry.declarations)
            and entry.selector not in _WHOLE_PAGE
            and not names_a_widget(_BRACKETS.sub("", entry.selector))
            and _is_valid(entry.selector)
        ][-MAX_SUSPECT_RULES:]

    def resolved(self, style: Declarations) -> Declarations:
        """With the custom properties of the whole page put in their places."""
        if not any("var(" in value for value in style.values()):
            return style
        return {name: _VARIABLE.sub(self._variable, value) for name, value in style.items()}

    def might_hide(self, style: Declarations) -> bool:
        """Whether an element with these declarations deserves a closer look."""
        if concealment.box_technique(style):
            return True
        size = concealment.font_size(style, concealment.DEFAULT_FONT_SIZE)
        if size <= concealment.TINY_FONT_SIZE:
            return True
        ink = parse_colour(style["color"]) if "color" in style else None
        paper = concealment.background_colour(style.get("background", ""))
        inks = [ink] if ink else self._inks if paper and paper.alpha else []
        papers = [paper] if paper and paper.alpha else self._papers
        return any(blends_into(ink, paper) for ink in inks for paper in papers)

    def _variable(self, use: re.Match[str]) -> str:
        return self._variables.get(use[1]) or (use[2] or "").strip() or use[0]

    @staticmethod
    def _colours(entries: list[Entry], name: str, default: Colour) -> list[Colour]:
        values = (entry.declarations[name] for entry in entries if name in entry.declarations)
        colours = (c for c in map(concealment.background_colour, values) if c and c.alpha == 1)
        return list(dict.fromkeys([default, *colours]))[:MAX_BACKGROUNDS]


@lru_cache(maxsize=64)
def styles_of(sheets: tuple[str, ...]) -> Styles:
    return Styles(sheets)


def _subject(selector: str) -> str:
    compound = re.split(r"[\s>+~]", selector)[-1]
    if name := _NAME.search(compound):
        return name[0].replace("\\", "")
    return tag[1].lower() if (tag := _TAG.match(compound)) else "*"


def _is_valid(selector: str) -> bool:
    try:
        _EMPTY_PAGE.css_first(selector)
    except SelectolaxError:
        return False
    return True


_EMPTY_PAGE = LexborHTMLParser("")
