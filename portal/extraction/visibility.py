"""The text of a page that a visitor cannot see, nor open."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from portal.extraction import concealment, css, purposes
from portal.extraction.cascade import Cascade, lineage, own_style, select
from portal.extraction.css import condense
from portal.extraction.document import HiddenText
from portal.extraction.styles import Styles, styles_of

__all__ = ["can_hide", "condense", "hidden_text"]

LEAST_WORDS = 3  # in a passage that has no link to another site
MAX_PASSAGES = 100
MAX_PASSAGE_LENGTH = 5000  # characters kept of each
MAX_ELEMENTS = 5000  # looked at closely in one page
MAX_NODES = 50_000  # read within those

_STYLED = "style, [style], [hidden], [bgcolor], [color], marquee"
_OLD_ATTRIBUTES = frozenset(("hidden", "bgcolor", "color"))
_OUTWARD_LINK = "a[href*='//']"
# Where a page names an id in order to show its element: in a script, a handler or an attribute.
_MENTION = re.compile(rb"""(?<!id=)["'#]([\w-]{1,80})(?=["'>])""")


def hidden_text(tree: LexborHTMLParser, linked_css: Sequence[str]) -> list[HiddenText]:
    """The hidden passages, with their links as written. The tree is left as it is."""
    styled = tree.css(_STYLED)
    embedded = [node.text() for node in styled if node.tag == "style" and _is_in_force(node)]
    if sum(map(len, embedded)) > css.MAX_SHEET_LENGTH:
        embedded = ["\n".join(embedded)[: css.MAX_SHEET_LENGTH]]
    styles = styles_of((*linked_css, *embedded))
    suspects = [node for node in styled if _might_be_hidden(node, styles)]
    for selector in dict.fromkeys(r.selector for r in styles.suspects_named_in(tree.raw_html)):
        if len(suspects) < MAX_NODES:
            suspects += select(tree, selector)
    return _Inspection(tree, styles).passages(suspects) if suspects else []


def can_hide(sheet: str, source: bytes | None = None) -> bool:
    """Whether a rule of the sheet might hide something: in the page with this source, or in any."""
    styles = styles_of((sheet,))
    return bool(styles.suspects if source is None else styles.suspects_named_in(source))


def _is_in_force(sheet: LexborNode) -> bool:
    parent = sheet.parent
    if parent is not None and parent.tag == "noscript":
        return False
    media = sheet.attrs.get("media")
    return not media or css.screens_matching(media) == len(css.SCREEN_WIDTHS)


def _might_be_hidden(node: LexborNode, styles: Styles) -> bool:
    attributes = node.attributes
    if inline := attributes.get("style"):
        return _might_hide(css.shortened(inline), styles) or bool(
            _OLD_ATTRIBUTES & attributes.keys()
        )
    return node.tag != "style"


@lru_cache(maxsize=4096)
def _might_hide(inline: str, styles: Styles) -> bool:
    style = styles.resolved(css.inline_declarations(inline))
    # Any colour may be that of a background which is also given inline.
    return "color" in style or styles.might_hide(style)


class _Inspection:
    def __init__(self, tree: LexborHTMLParser, styles: Styles) -> None:
        self._tree = tree
        self._cascade = Cascade(tree, styles)
        self._seen: set[int] = set()
        self._taken: set[int] = set()
        self._nodes_left = MAX_NODES

    def passages(self, suspects: list[LexborNode]) -> list[HiddenText]:
        found: list[tuple[LexborNode, HiddenText]] = []
        for suspect in suspects:
            if len(self._taken) >= MAX_PASSAGES or len(self._seen) >= MAX_ELEMENTS:
                break
            if self._is_worth_a_look(suspect) and (passage := self._passage(suspect)):
                found.append((suspect, passage))
                self._taken.update(() if passage.explained else [suspect.mem_id])
        return [passage for node, passage in found if not self._is_taken(node.parent)]

    def _is_worth_a_look(self, node: LexborNode) -> bool:
        if node.mem_id in self._seen or node.tag in ("html", "body"):
            return False
        words = len(node.text(separator=" ").split(None, LEAST_WORDS))
        if words < LEAST_WORDS and not (words and _links_out(node)):
            return False
        self._seen.add(node.mem_id)
        return not self._is_taken(node)

    def _is_taken(self, node: LexborNode | None) -> bool:
        return bool(self._taken) and any(each.mem_id in self._taken for each in lineage(node))

    def _passage(self, node: LexborNode) -> HiddenText | None:
        in_widget = any(purposes.is_widget(each, up) for up, each in enumerate(lineage(node)))
        # Sheets hide menus on every page. Spam that poses as one brings its own style.
        if in_widget and not concealment.box_technique(own_style(node)):
            return None
        box = concealment.box_technique(self._cascade.declared(node))
        technique = box or self._cascade.look(node).technique
        if technique is None or self._cascade.can_appear(node, technique):
            return None
        if purposes.holds_controls(node) or (node.id and node.id.encode() in self._mentioned_ids):
            return None
        pieces = list(self._unseen(node, whole=box is not None))
        text = " ".join(word for piece, _ in pieces for word in piece.split())[:MAX_PASSAGE_LENGTH]
        links = tuple(dict.fromkeys(link for _, link in pieces if link))
        if len(text.split()) < LEAST_WORDS and not links:
            return None
        return HiddenText(text, technique.value, links, in_widget or purposes.is_label(node, text))

    def _unseen(self, top: LexborNode, whole: bool) -> Iterator[tuple[str, str]]:
        """Each piece of text with the link that it is in. An element may undo a colour or size."""
        around = top.parent
        is_all_of_link = (
            around and around.tag == "a" and around.text().strip() == top.text().strip()
        )
        stack = [(top, _target(around) if around and is_all_of_link else "")]
        while stack and self._nodes_left:
            self._nodes_left -= 1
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


def _links_out(node: LexborNode) -> bool:
    around = node.parent
    return (around if around and around.tag == "a" else node).css_first(_OUTWARD_LINK) is not None


def _target(link: LexborNode) -> str:
    return (link.attrs.get("href") or "").strip()
