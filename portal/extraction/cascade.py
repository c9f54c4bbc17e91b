"""What a browser would make of one element's style, worked out only for those asked about."""

from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from portal.extraction import concealment
from portal.extraction.colours import (
    BLACK,
    LINK_BLUE,
    WHITE,
    Colour,
    attribute_colour,
    blends_into,
    parse_colour,
)
from portal.extraction.concealment import Technique
from portal.extraction.css import Declarations, inline_declarations
from portal.extraction.styles import Entry, Styles

MAX_SELECTORS = 1500  # that are matched against one page; further ones match nothing


class Look(NamedTuple):
    """What an element hands down to its text. A colour is None where it cannot be known."""

    ink: Colour | None = BLACK
    paper: Colour | None = WHITE
    size: float = concealment.DEFAULT_FONT_SIZE

    @property
    def technique(self) -> Technique | None:
        if self.size <= concealment.TINY_FONT_SIZE:
            return Technique.TINY
        if self.ink and self.ink.alpha <= concealment.FAINT:
            return Technique.TRANSPARENT
        if self.ink and self.paper and blends_into(self.ink, self.paper):
            return Technique.COLOUR
        return None


class Cascade:
    def __init__(self, tree: LexborHTMLParser, styles: Styles) -> None:
        self._tree = tree
        self._styles = styles
        self._matches: dict[str, set[int]] = {}
        self._declared: dict[int, Declarations] = {}
        self._looks: dict[int, Look] = {}

    def declared(self, node: LexborNode) -> Declarations:
        """The declarations that win on this element."""
        if node.mem_id not in self._declared:
            entries = sorted(e for e in self._entries(node) if e.at_rest and self._selects(e, node))
            layers = [attribute_style(node), *(entry.declarations for entry in entries)]
            if inline := node.attrs.get("style"):
                layers.append(self._styles.resolved(inline_declarations(inline)))
            style = {name: value for layer in layers for name, value in layer.items()}
            style |= {name[:-1]: value for name, value in style.items() if name.endswith("!")}
            self._declared[node.mem_id] = style
        return self._declared[node.mem_id]

    def look(self, node: LexborNode) -> Look:
        unknown = []
        ancestor: LexborNode | None = node
        while ancestor is not None and ancestor.is_element_node:
            if ancestor.mem_id in self._looks:
                look = self._looks[ancestor.mem_id]
                break
            unknown.append(ancestor)
            ancestor = ancestor.parent
        else:
            look = Look()
        for element in reversed(unknown):
            look = self._looks[element.mem_id] = self._inherit(element, look)
        return look

    def can_appear(self, node: LexborNode, technique: Technique) -> bool:
        """Whether a rule shows the element on another screen, on hover, or given another class."""
        style = self.declared(node)
        if technique != Technique.COLOUR and style.keys() & {"animation", "animation-name"}:
            return True
        for entry in self._entries(node):
            other = entry.declarations
            if (
                any(other.get(n, style[n]) != style[n] for n in concealment.UNDONE_BY[technique] if n in style)
                and not self._styles.might_hide(other)
                and self._selects_in_time(entry, node)
            ):
                return True
        return False

    def _selects_in_time(self, entry: Entry, node: LexborNode) -> bool:
        own = {name.encode() for name in [*(node.attrs.get("class") or "").split(), node.id or ""]}
        if own.intersection(entry.names):
            return not (entry.at_rest and self._selects(entry, node))
        # As in `li:hover > ul`.
        resting = entry.selector.replace(":hover", "").replace(":focus-within", "")
        return (
            not entry.at_rest
            and not resting.isalnum()
            and self._selects(entry._replace(selector=resting), node)
        )

    def _inherit(self, node: LexborNode, parent: Look) -> Look:
        style = self.declared(node)
        ink, paper, size = parent
        if "color" in style:
            if style["color"] not in ("inherit", "currentcolor", "unset"):
                ink = parse_colour(style["color"])
        elif node.tag == "a" and "href" in node.attrs:
            body = self._tree.body
            ink = parse_colour(attribute_colour(body and body.attrs.get("link") or "")) or LINK_BLUE
        if style.get("background", "none") not in ("none", "inherit", "initial", "0 0"):
            colour = concealment.background_colour(style["background"])
            if colour is None or colour.alpha:
                paper = colour if colour and colour.alpha == 1 else None
        elif style.get("position") in ("absolute", "fixed"):
            paper = None  # it may lie over anything, such as a photograph
        if style.get("background-image", "none") != "none" or style.get("text-shadow", "none") != "none":
            paper = None
        if style.get("background-clip") == "text":
            ink = None
        return Look(ink, paper, concealment.font_size(style, size))

    def _entries(self, node: LexborNode) -> Iterator[Entry]:
        classes = (f".{name}" for name in (node.attrs.get("class") or "").split())
        for subject in dict.fromkeys(("*", node.tag or "", f"#{node.id}", *classes)):
            yield from self._styles.by_subject.get(subject, ())

    def _selects(self, entry: Entry, node: LexborNode) -> bool:
        selector = entry.selector
        if selector in ("*", node.tag):
            return True
        if selector not in self._matches:
            if len(self._matches) >= MAX_SELECTORS:
                return False
            self._matches[selector] = {found.mem_id for found in select(self._tree, entry)}
        return node.mem_id in self._matches[selector]


def select(tree: LexborHTMLParser, entry: Entry) -> list[LexborNode]:
    # Looking for a name in the source is far quicker than a pass over the elements.
    if not all(name in tree.raw_html for name in entry.names):
        return []
    try:
        return tree.css(entry.selector)
    except SelectolaxError:
        return []


def attribute_style(node: LexborNode) -> Declarations:
    """What the attributes of older HTML say, as CSS."""
    attributes = node.attributes
    style = {}
    if "hidden" in attributes:
        style["display"] = "none"
    if paper := attributes.get("bgcolor"):
        style["background"] = attribute_colour(paper)
    if attributes.get("background"):
        style["background-image"] = "url()"
    if ink := attributes.get({"font": "color", "body": "text"}.get(node.tag or "", "")):
        style["color"] = attribute_colour(ink)
    if node.tag == "marquee":
        style |= {side: attributes.get(side) or "" for side in ("width", "height")}
        style["overflow"] = "hidden"
    return style
