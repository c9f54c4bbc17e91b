"""The text of a page that a visitor cannot see, and that no menu, tab or dialog accounts for."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from portal.extraction import concealment, purposes
from portal.extraction.cascade import Cascade, select
from portal.extraction.concealment import Technique
from portal.extraction.css import SCREEN_WIDTHS, condense, inline_declarations, screens_matching
from portal.extraction.document import HiddenText
from portal.extraction.styles import Styles, styles_of

__all__ = ["can_hide", "condense", "hidden_text"]

LEAST_WORDS = 3  # in a passage that has no link to another site
MAX_PASSAGES = 100
MAX_PASSAGE_LENGTH = 5000  # characters kept of each
MAX_ELEMENTS = 5000  # looked at closely in one page

_STYLED = "style, [style], [hidden], [bgcolor], font[color], marquee"
_OUTWARD_LINK = "a[href*='//']"
# Where a page names an id in order to show its element: in a script, a handler or an attribute.
_MENTION = re.compile(rb"""(?<!id=)["'#]([\w-]{1,80})(?=["'])""")


def hidden_text(tree: LexborHTMLParser, linked_css: Sequence[str]) -> list[HiddenText]:
    """The hidden passages, with their links as written. The tree is left as it is."""
    sheets, styled = list(linked_css), []
    for node in tree.css(_STYLED):
        if node.tag != "style":
            styled.append(node)
        elif _is_in_force(node):
            sheets.append(node.text())
    styles = styles_of(tuple(sheets))
    suspects = [node for node in styled if _might_be_hidden(node, styles)]
    for entry in styles.suspects:
        suspects += select(tree, entry)
    return _Inspection(tree, styles).passages(suspects) if suspects else []


def can_hide(css: str, source: bytes | None = None) -> bool:
    """Whether a rule of the sheet might hide something: in the page with this source, or in any."""
    suspects = styles_of((css,)).suspects
    return any(source is None or all(name in source for name in rule.names) for rule in suspects)


def _is_in_force(sheet: LexborNode) -> bool:
    parent = sheet.parent
    if parent is not None and parent.tag == "noscript":
        return False
    media = sheet.attrs.get("media")
    return not media or screens_matching(media) == len(SCREEN_WIDTHS)


def _might_be_hidden(node: LexborNode, styles: Styles) -> bool:
    attributes = node.attributes
    inline = attributes.get("style")
    if inline and _inline_might_hide(inline, styles):
        return True
    return bool(attributes.keys() & {"hidden", "color", "bgcolor"}) or node.tag == "marquee"


@lru_cache(maxsize=4096)
def _inline_might_hide(inline: str, styles: Styles) -> bool:
    style = styles.resolved(inline_declarations(inline))
    # Any colour may be that of a background which is also given inline.
    return "color" in style or styles.might_hide(style)


class _Inspection:
    def __init__(self, tree: LexborHTMLParser, styles: Styles) -> None:
        self._tree = tree
        self._cascade = Cascade(tree, styles)
        self._seen: set[int] = set()
        self._taken: set[int] = set()

    def passages(self, suspects: list[LexborNode]) -> list[HiddenText]:
        found: list[tuple[LexborNode, HiddenText]] = []
        for suspect in suspects:
            if len(found) >= MAX_PASSAGES:
                break
            if self._is_worth_a_look(suspect) and (passage := self._passage(suspect)):
                self._taken.add(suspect.mem_id)
                found.append((suspect, passage))
        return [
            passage
            for node, passage in found
            if not any(ancestor.mem_id in self._taken for ancestor in _lineage(node.parent))
        ]

    def _is_worth_a_look(self, node: LexborNode) -> bool:
        if node.mem_id in self._seen or len(self._seen) >= MAX_ELEMENTS:
            return False
        if len(node.text(separator=" ").split(None, LEAST_WORDS)) < LEAST_WORDS and not any(
            _links(node)
        ):
            return False
        self._seen.add(node.mem_id)
        return not any(
            element.mem_id in self._taken or purposes.is_widget(element, levels_up)
            for levels_up, element in enumerate(_lineage(node))
        )

    def _passage(self, node: LexborNode) -> HiddenText | None:
        if node.tag in ("html", "body"):
            return None
        box = concealment.box_technique(self._cascade.declared(node))
        technique = box or self._cascade.look(node).technique
        if technique is None or self._cascade.can_appear(node, technique):
            return None
        if purposes.holds_controls(node) or (node.id and node.id.encode() in self._mentioned_ids):
            return None
        pieces, links = [], {}
        for piece, link in self._unseen(node, whole=box is not None):
            pieces.append(piece)
            links[link] = None
        text = " ".join(" ".join(pieces).split())[:MAX_PASSAGE_LENGTH]
        targets = tuple(link for link in links if link)
        if (len(text.split()) < LEAST_WORDS and not targets) or purposes.is_label(node, text):
            return None
        return HiddenText(text, technique.value, targets)

    def _unseen(self, top: LexborNode, whole: bool) -> Iterator[tuple[str, str]]:
        """Each piece of text with the link that it is in. An element may undo a colour or size."""
        outer = next((_target(node) for node in _lineage(top) if node.tag == "a"), "")
        if outer and top.tag != "a":
            outer = ""  # the rest of the link shows
        stack = [(top, outer)]
        while stack:
            node, link = stack.pop()
            if node.is_text_node:
                parent, piece = node.parent, node.text_content or ""
                if piece.strip() and parent and (whole or self._cascade.look(parent).technique):
                    yield piece, link
            elif node.is_element_node and (node == top or not purposes.is_widget(node, 1)):
                link = _target(node) if node.tag == "a" else link
                stack += ((child, link) for child in reversed(list(node.iter(include_text=True))))

    @cached_property
    def _mentioned_ids(self) -> set[bytes]:
        return set(_MENTION.findall(self._tree.raw_html))


def _lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    while node is not None and node.is_element_node:
        yield node
        node = node.parent


def _links(node: LexborNode) -> list[LexborNode]:
    return node.css(_OUTWARD_LINK)


def _target(link: LexborNode) -> str:
    return (link.attrs.get("href") or "").strip()
