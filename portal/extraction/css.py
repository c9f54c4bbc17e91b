"""Style sheets, reduced to the rules that bear on whether text is seen."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

MAX_SHEET_LENGTH = 1_000_000  # characters; no more is read of a sheet, or of a page's own together
MAX_INLINE_LENGTH = 5000
MAX_VALUE_LENGTH = 300  # of a selector or a value: a longer one is a picture, or a trap
MAX_NESTING = 8  # of @media, @supports and @layer
SCREEN_WIDTHS = (360, 1280)  # a phone and a desktop: text is hidden only if it is on both

_PROPERTY = re.compile(
    r"display|(content-)?visibility|opacity|filter|color|-webkit-text-fill-color|text-shadow"
    r"|background(-color|-image|-clip)?|font(-size)?|line-height|text-indent|position|z-index"
    r"|left|right|top|bottom|margin(-left|-top)?|transform|scale|zoom|clip(-path)?"
    r"|overflow(-[xy])?|(max-)?(height|width)|animation(-name)?|transition|--.+"
)
_PSEUDO_ELEMENT = re.compile(r"::|:(?:before|after|first-l|-moz-|-ms-|-webkit-)")
_WIDTH_TEST = re.compile(
    r"\(\s*(min|max)-(?:device-)?width\s*:\s*(\d{1,6}(?:\.\d+)?)(px|r?em)?\s*\)"
)
_ADDRESS = re.compile(r"url\([^)]*\)?")
_PICTURE = re.compile(r"url\(|gradient\(")

Declarations = dict[str, str]  # an important one is there twice: as `name` and as `name!`


class Rule(NamedTuple):
    selector: str
    declarations: Declarations
    always: bool  # false if it holds only on some screens


def condense(css: str) -> str:
    """A smaller sheet that hides and shows the same text."""
    lines = []
    for selector, declarations, always in rules_of(css):
        body = ";".join(
            f"{name}:{value}{'!important' * (f'{name}!' in declarations)}"
            for name, value in declarations.items()
            if not name.endswith("!")
        )
        lines.append(
            f"{selector}{{{body}}}" if always else f"@media (hover){{{selector}{{{body}}}}}"
        )
    return "\n".join(lines)


@lru_cache(maxsize=128)
def rules_of(css: str) -> tuple[Rule, ...]:
    """The rules in order, one for each selector of a list."""
    import tinycss2

    nodes = tinycss2.parse_stylesheet(css[:MAX_SHEET_LENGTH], True, True)
    return tuple(_rules(nodes, always=True, depth=0))


def shortened(style: str | None) -> str:
    """A `style` attribute without its pictures, and so small enough to be a key in a cache."""
    if style is None or len(style) <= MAX_VALUE_LENGTH:
        return style or ""
    return _ADDRESS.sub("url()", style)[:MAX_INLINE_LENGTH]


@lru_cache(maxsize=4096)
def inline_declarations(style: str) -> Declarations:
    return _declarations(style)


def screens_matching(media: str) -> int:
    """On how many of SCREEN_WIDTHS a media query holds. A test of anything else holds on one."""
    queries = [query.strip() for query in media.lower().split(",")]
    queries = [q for q in queries if not re.match(r"(only )?(print|speech|aural)|not screen", q)]
    certain = [query for query in queries if "(" not in _WIDTH_TEST.sub("", query)]
    matching = sum(any(_fits(query, width) for query in certain) for width in SCREEN_WIDTHS)
    return matching or min(len(queries), 1)


def _fits(query: str, width: int) -> bool:
    for side, number, unit in _WIDTH_TEST.findall(query):
        bound = float(number) * (16 if unit.endswith("em") else 1)
        if width < bound if side == "min" else width > bound:
            return False
    return True


def _rules(nodes: Iterable[Any], always: bool, depth: int) -> Iterator[Rule]:
    import tinycss2

    for node in nodes:
        if node.type == "qualified-rule":
            if declarations := _declarations(node.content):
                for selector in _selectors(node.prelude):
                    yield Rule(selector, declarations, always)
        elif node.type == "at-rule" and node.content and depth < MAX_NESTING:
            if node.lower_at_keyword == "media":
                screens = screens_matching(_text(node.prelude))
            else:
                screens = len(SCREEN_WIDTHS) * (node.lower_at_keyword in ("supports", "layer"))
            if screens:
                inner = tinycss2.parse_rule_list(node.content, True, True)
                yield from _rules(inner, always and screens == len(SCREEN_WIDTHS), depth + 1)


def _selectors(prelude: list[Any]) -> Iterator[str]:
    start = 0
    for end, token in enumerate([*prelude, ","]):
        if token == ",":
            selector = " ".join(_text(prelude[start:end]).split())
            if 0 < len(selector) <= MAX_VALUE_LENGTH and not _PSEUDO_ELEMENT.search(selector):
                yield selector
            start = end + 1


def _declarations(source: str | list[Any]) -> Declarations:
    import tinycss2

    found: Declarations = {}
    for node in tinycss2.parse_blocks_contents(source, True, True):
        if node.type != "declaration" or not _PROPERTY.fullmatch(node.lower_name):
            continue
        name = node.lower_name
        value = _ADDRESS.sub("url()", _text(node.value).strip().lower())
        if not 0 < len(value) <= MAX_VALUE_LENGTH:
            continue
        if name == "background" and _PICTURE.search(value):
            name = "background-image"
        name = {"background-color": "background", "-webkit-text-fill-color": "color"}.get(
            name, name
        )
        if node.important:
            found[name] = found[f"{name}!"] = value
        elif f"{name}!" not in found:
            found[name] = value
    return found


def _text(tokens: list[Any]) -> str:
    import tinycss2

    try:
        return tinycss2.serialize(t for t in tokens if t.type not in ("comment", "error"))
    except (RecursionError, TypeError):  # brackets nested without end, or a fault within them
        return ""
