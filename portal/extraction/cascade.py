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
from portal.extraction.css import Declarations, inline_declarations, shortened
from portal.extraction.styles import Entry, Styles

MAX_RULES = 1000  # for one class, id or tag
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
        self._named: set[int] = set()
        self._names: set[str] = set()

    def declared(self, node: LexborNode) -> Declarations:
        """The declarations that win on this element."""
        if node.mem_id not in self._declared:
            entries = sorted(e for e in self._entries(node) if e.at_rest and self._selects(e, node))
            layers = [_attribute_style(node), *(entry.declarations for entry in entries)]
            if inline := shortened(node.attrs.get("style")):
                layers.append(self._styles.resolved(inline_declarations(inline)))
            style = {name: value for layer in layers for name, value in layer.items()}
            style |= {name[:-1]: value for name, value in style.items() if name.endswith("!")}
            self._declared[node.mem_id] = style
        return self._declared[node.mem_id]

    def look(self, node: LexborNode) -> Look:
        look, unknown = Look(), []
        for element in lineage(node):
            if element.mem_id in self._looks:
                look = self._looks[element.mem_id]
                break
            unknown.append(element)
        for element in reversed(unknown):
            look = self._looks[element.mem_id] = self._inherit(element, look)
        return look

    def can_appear(self, node: LexborNode, technique: Technique) -> bool:
        """Whether a rule shows the element on another screen, on hover, or given another class."""
        style = self.declared(node)
        is_box = technique not in (Technique.COLOUR, Technique.TINY)
        if is_box and style.keys() & {"animation", "animation-name"}:
            return True
        inline = inline_declarations(shortened(node.attrs.get("style")))
        open_to_change = (style.keys() - inline.keys()) & concealment.UNDONE_BY[technique]
        for entry in self._entries(node):
            other = entry.declarations
            if all(other.get(name, style[name]) == style[name] for name in open_to_change):
                continue
            if self._styles.might_hide(other):
                continue
            if entry.names.isdisjoint(_names(node)):
                if is_box and self._selects_on_hover(entry, node):
                    return True
            elif not entry.at_rest or (is_box and not self._selects(entry, node)):
                return True
        return False

    def _selects_on_hover(self, entry: Entry, node: LexborNode) -> bool:
        """As `li:hover > ul` does."""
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
            link_colour = self._tree.body and self._tree.body.attrs.get("link")
            ink = parse_colour(attribute_colour(link_colour or "")) or LINK_BLUE
        if style.get("background", "none") not in ("none", "inherit", "initial", "0 0"):
            colour = concealment.background_colour(style["background"])
            if colour is None or colour.alpha:
                paper = colour if colour and colour.alpha == 1 else None
        elif style.get("position") in ("absolute", "fixed"):
            paper = None  # it may lie over anything, such as a photograph
        if (
            style.get("background-image", "none") != "none"
            or style.get("text-shadow", "none") != "none"
        ):
            paper = None
        if style.get("background-clip") == "text":
            ink = None
        return Look(ink, paper, concealment.font_size(style, size))

    def _entries(self, node: LexborNode) -> list[Entry]:
        subjects = {"*", node.tag or "", *_names(node)}
        rules = self._styles.by_subject
        return [entry for each in subjects for entry in rules.get(each, [])[-MAX_RULES:]]

    def _selects(self, entry: Entry, node: LexborNode) -> bool:
        selector = entry.selector
        if selector in ("*", node.tag):
            return True
        # Most rules name something that is neither this element nor around it.
        if not (entry.names <= self._names_around(node) or "+" in selector or "~" in selector):
            return False
        if selector in entry.names:  # a single class or id, under which the entry was found
            return True
        if selector not in self._matches:
            if len(self._matches) >= MAX_SELECTORS:
                return False
            self._matches[selector] = {found.mem_id for found in select(self._tree, selector)}
        return node.mem_id in self._matches[selector]

    def _names_around(self, node: LexborNode | None) -> set[str]:
        """The classes and ids of an element and its ancestors, and perhaps of others."""
        while node is not None and node.mem_id not in self._named and node.is_element_node:
            self._named.add(node.mem_id)
            self._names.update(_names(node))
            node = node.parent
        return self._names


def lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    """An element, then each of those around it."""
    while node is not None and node.is_element_node:
        yield node
        node = node.parent


def select(tree: LexborHTMLParser, selector: str) -> list[LexborNode]:
    try:
        return tree.css(selector)
    except SelectolaxError:  # a browser too would drop a rule that it cannot read
        return []


def _names(node: LexborNode) -> list[str]:
    names = [f".{name}" for name in (node.attrs.get("class") or "").split()]
    return [*names, f"#{node.id}"] if node.id else names


def own_style(node: LexborNode) -> Declarations:
    """What an element's attributes declare, whatever the sheets say."""
    return _attribute_style(node) | inline_declarations(shortened(node.attrs.get("style")))


def _attribute_style(node: LexborNode) -> Declarations:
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
