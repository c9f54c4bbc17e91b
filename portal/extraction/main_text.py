"""Tells a page's main text from its margins.

Furniture is set aside by its markup. What is left is narrowed to the element that holds nearly all
the prose, if there is one; an index or a home page has none, and is kept whole.
"""

from collections.abc import Iterator
from itertools import accumulate

from portal.extraction.furniture import Purpose, purpose_of
from portal.extraction.outline import HEADINGS, Block, Outline

LABEL_LENGTH = 30  # the characters of a line that count as prose are those beyond this many
WRAPPER_SHARE = 0.5  # an element with more of the page's prose is no furniture, whatever its name
ARTICLE_PROSE = 400  # with less prose, a page is not narrowed and keeps its lists of links
CORE_SHARE = 0.7  # the share of the prose that makes an element the core of its parent
LINK_LIST_DENSITY = 0.75  # the share of an element's text in links that makes it a list of links
LINK_LIST_SHARE = 0.3  # lists of links that make up more of the text are the page's point

# Parts of one text: never furniture by their name, and never left out for a larger neighbour.
_STRUCTURES = frozenset(("pre", "dl", "blockquote"))
_CONTAINERS = frozenset(("article", "body", "center", "div", "form", "main", "section"))
_LAYOUT = frozenset(("table", "tr", "td"))


def main_lines(outline: Outline) -> list[bool]:
    """For each line, whether it is main text."""
    if not outline.blocks:
        return [True] * len(outline.lines)
    page = _Page(outline)
    root = page.set_furniture_aside(outline.blocks[0])
    page.weigh()
    if page.prose(root) >= ARTICLE_PROSE:
        root = page.core_of(root)
        page.set_link_lists_aside(root)
    page.keep_only(root)
    return page.kept if any(page.kept) else [True] * len(outline.lines)


class _Page:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.kept = [True] * len(outline.lines)
        self.titles = [heading for heading in outline.headings if heading.tag == "h1"]
        self._lengths = list(map(len, outline.lines))
        self._weights = [
            length - linked - LABEL_LENGTH if length - linked > LABEL_LENGTH else 0
            for length, linked in zip(self._lengths, outline.linked, strict=True)
        ]
        self._length_before = [0, *accumulate(self._lengths)]
        self._linked_before = [0, *accumulate(outline.linked)]
        self.weigh()

    def weigh(self) -> None:
        self._prose_before = [0, *accumulate(map(int.__mul__, self._weights, self.kept))]

    def prose(self, block: Block) -> int:
        return self._prose_before[block.end] - self._prose_before[block.start]

    def length(self, block: Block) -> int:
        return self._length_before[block.end] - self._length_before[block.start]

    def set_aside(self, block: Block) -> None:
        self.kept[block.start : block.end] = [False] * (block.end - block.start)

    def set_furniture_aside(self, body: Block) -> Block:
        """Returns the element that the page marks as its content, or else the body."""
        marked: list[Block] = []
        doubtful: list[Block] = []
        pending = list(body.children)
        while pending:
            block = pending.pop()
            if block.tag in _STRUCTURES:
                continue
            if purpose := purpose_of(block):
                if purpose == Purpose.FURNITURE:
                    self.set_aside(block)
                    continue
                (doubtful if purpose == Purpose.DOUBTFUL else marked).append(block)
            pending += block.children
        self.weigh()
        most = WRAPPER_SHARE * self.prose(body)
        content = min(
            (block for block in marked if self.prose(block) >= most), key=self.length, default=body
        )
        for block in doubtful:
            is_wrapper = block.start <= content.start and content.end <= block.end
            if not is_wrapper and self.prose(block) <= most:
                self.set_aside(block)
        return content

    def core_of(self, block: Block) -> Block:
        core = block
        while block.children:
            child = max(block.children, key=self.prose)
            if self.prose(child) < CORE_SHARE * self.prose(block) or self._goes_on(block, child):
                break
            if child.tag not in _CONTAINERS and child.tag not in _LAYOUT:
                break
            block = child
            if block.end - block.start > 1 and block.tag not in ("table", "tr"):
                core = block
        return core

    def _goes_on(self, parent: Block, child: Block) -> bool:
        """Whether the text of `child` goes on beside it."""
        kind = (child.tag, child.attributes.get("class"))
        loose = self.prose(parent)
        for sibling in parent.children:
            loose -= self.prose(sibling)
            if sibling is child or not self.kept[sibling.start]:
                continue
            if sibling.tag in _STRUCTURES:
                return True
            is_alike = (sibling.tag, sibling.attributes.get("class")) == kind
            if (is_alike or sibling.tag in ("p", "ul", "ol", "table")) and self.prose(sibling):
                return True
        return loose > LABEL_LENGTH

    def set_link_lists_aside(self, root: Block) -> None:
        lists = [block for block in self._link_lists(root) if self.kept[block.start]]
        if sum(map(self.length, lists)) < LINK_LIST_SHARE * self.length(root):
            for block in lists:
                self.set_aside(block)

    def _link_lists(self, root: Block) -> Iterator[Block]:
        pending = list(root.children)
        while pending:
            block = pending.pop()
            linked = self._linked_before[block.end] - self._linked_before[block.start]
            if not linked or block.tag in _STRUCTURES or block.tag in HEADINGS:
                continue
            if block.tag == "table":
                continue
            if linked > LINK_LIST_DENSITY * self.length(block):
                yield block
            elif block.tag in _CONTAINERS:
                pending += block.children

    def keep_only(self, root: Block) -> None:
        self.kept[: root.start] = [False] * root.start
        self.kept[root.end :] = [False] * (len(self.kept) - root.end)
