"""Tells a page's main text from its margins.

Furniture is set aside by its markup. What is left is narrowed to the element that holds nearly all
the prose, if there is one; an index or a home page has none, and is kept whole.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from operator import attrgetter, mul

from portal.extraction.furniture import Purpose, purpose_of
from portal.extraction.outline import HEADINGS, Block, Outline

LABEL_LENGTH = 30  # the characters of a line that count as prose are those beyond this many
PARAGRAPH_PROSE = 100  # the prose of a paragraph, as against a byline or a caption
ARTICLE_PROSE = 400  # with less prose, a page is not narrowed and keeps its lists of links
WRAPPER_SHARE = 0.5  # an element with more of the page's prose is no furniture, whatever its name
CORE_SHARE = 0.7  # the share of the prose that makes an element the core of its parent
BOX_LINK_DENSITY = 0.15  # a box amid paragraphs is part of the text if less of it is links
LINK_LIST_DENSITY = 0.75  # the share of an element's text in links that makes it a list of links
LINK_LIST_SHARE = 0.3  # lists of links that make up more of the text are the page's point

# Parts of one text: never furniture by their name, and never left out for a larger neighbour.
_STRUCTURES = frozenset(("pre", "dl", "blockquote"))
# Too many to ask each for its purpose, which is that of their list or table.
_PARTS = frozenset(("li", "tr", "th"))
_FLOW = frozenset(("p", "ul", "ol", "table"))
_CONTAINERS = frozenset(("article", "body", "center", "div", "form", "main", "section"))
_LAYOUT = _CONTAINERS | {"table", "tr", "td"}


def main_lines(outline: Outline) -> list[bool]:
    """For each line, whether it is main text."""
    if not outline.blocks:
        return []
    page = _Page(outline)
    content = core = page.set_furniture_aside(outline.blocks[0])
    if page.prose(content) >= ARTICLE_PROSE:
        core = page.core_of(content)
        page.set_link_lists_aside(core)
    page.keep_only(core)
    return page.kept


class _Page:
    def __init__(self, outline: Outline) -> None:
        self.kept = [True] * len(outline.lines)
        self._titles = [heading for heading in outline.headings if heading.tag == "h1"]
        self._heading_lines = {heading.start for heading in outline.headings}
        self._contents: set[Block] = set()
        lengths = list(map(len, outline.lines))
        self._weights = [
            length - linked - LABEL_LENGTH if length - linked > LABEL_LENGTH else 0
            for length, linked in zip(lengths, outline.linked, strict=True)
        ]
        self._length_before = [0, *accumulate(lengths)]
        self._linked_before = [0, *accumulate(outline.linked)]
        self._prose_before: list[int] = []

    def prose(self, block: Block) -> int:
        return self._prose_before[block.end] - self._prose_before[block.start]

    def _length(self, block: Block) -> int:
        return self._length_before[block.end] - self._length_before[block.start]

    def _link_density(self, block: Block) -> float:
        linked = self._linked_before[block.end] - self._linked_before[block.start]
        return linked / self._length(block)

    def _weigh(self) -> None:
        self._prose_before = [0, *accumulate(map(mul, self._weights, self.kept))]

    def _mark(self, start: int, end: int, is_kept: bool) -> None:
        self.kept[start:end] = [is_kept] * (end - start)

    def set_furniture_aside(self, body: Block) -> Block:
        """Returns the element that the page marks as its content, or else the body."""
        marked: list[Block] = []
        doubtful: list[tuple[Block, Block]] = []
        for parent, block, purpose in _with_purposes(body):
            if purpose == Purpose.FURNITURE:
                self._mark(block.start, block.end, False)
            elif purpose == Purpose.DOUBTFUL:
                doubtful.append((parent, block))
            elif purpose == Purpose.MAIN:
                marked.append(block)
            else:
                self._contents.add(block)
        self._weigh()
        most = WRAPPER_SHARE * self.prose(body)
        candidates = (block for block in marked if self.prose(block) >= most)
        content = min(candidates, key=self._length, default=body)
        for parent, block in doubtful:
            is_wrapper = block.start <= content.start and content.end <= block.end
            if not (is_wrapper or self.prose(block) > most or self._is_box(parent, block)):
                is_in_text = parent.tag in ("article", "section", "main") or content is not body
                self._set_aside(block, but_for_title=is_in_text)
        self._weigh()
        return content

    def _is_box(self, parent: Block, block: Block) -> bool:
        """Whether a so-called side bar is a digression after a paragraph, as books have."""
        return (
            self.prose(block) >= 2 * PARAGRAPH_PROSE
            and self._link_density(block) < BOX_LINK_DENSITY
            and parent.start in self._heading_lines
            and parent.start < block.start
            and block.end < parent.end
            and self._weights[block.start - 1] > 0
        )

    def _set_aside(self, block: Block, but_for_title: bool) -> None:
        self._mark(block.start, block.end, False)
        if but_for_title and block.tag == "header":
            place = bisect_left(self._titles, block.start, key=attrgetter("start"))
            for title in self._titles[place : place + 1]:
                if title.start < block.end:
                    self._mark(title.start, title.end, True)

    def core_of(self, block: Block) -> Block:
        core = block
        while block.children:
            child = max(block.children, key=self.prose)
            is_core = child.tag in _LAYOUT and self.prose(child) >= CORE_SHARE * self.prose(block)
            if not is_core or self._goes_on(block, child):
                break
            block = child
            if block.end - block.start > 1 and block.tag not in ("table", "tr"):
                core = block
        return core

    def _goes_on(self, parent: Block, child: Block) -> bool:
        """Whether the text of `child` goes on beside it."""
        classes = child.node.attributes.get("class")
        loose = self.prose(parent) - sum(map(self.prose, parent.children))
        for sibling in parent.children:
            if sibling is child or not self.kept[sibling.start]:
                continue
            if sibling.tag in _STRUCTURES or sibling in self._contents:
                return True
            if prose := self.prose(sibling):
                is_alike = (
                    sibling.tag == child.tag and sibling.node.attributes.get("class") == classes
                )
                is_section = (
                    sibling.start in self._heading_lines
                    and prose >= PARAGRAPH_PROSE
                    and self._link_density(sibling) < BOX_LINK_DENSITY
                )
                if is_alike or is_section or sibling.tag in _FLOW:
                    return True
        return loose > LABEL_LENGTH

    def set_link_lists_aside(self, core: Block) -> None:
        lists = [block for block in self._link_lists(core) if self.kept[block.start]]
        if sum(map(self._length, lists)) < LINK_LIST_SHARE * self._length(core):
            for block in lists:
                self._mark(block.start, block.end, False)

    def _link_lists(self, core: Block) -> Iterator[Block]:
        pending = list(core.children)
        while pending:
            block = pending.pop()
            if block.tag in _STRUCTURES or block.tag in HEADINGS or block.tag == "table":
                continue
            density = self._link_density(block)
            if density > LINK_LIST_DENSITY:
                yield block
            elif density and block.tag in _CONTAINERS:
                pending += block.children

    def keep_only(self, core: Block) -> None:
        """Keeps the core, and what leads up to it: the nearest title and the paragraphs since."""
        titles = [
            title for title in self._titles if title.start < core.end and self.kept[title.start]
        ]
        lead_start = core.start
        if titles and titles[-1].start < core.start:
            title = titles[-1]
            lead_start = title.start
            lead = self._prose_before[core.start] - self._prose_before[title.end]
            linked = self._linked_before[core.start] - self._linked_before[title.end]
            if lead < max(2 * PARAGRAPH_PROSE, linked / 2):  # bylines, or a side bar
                for line in range(title.end, core.start):
                    self.kept[line] &= self._weights[line] >= LABEL_LENGTH
        self._mark(0, lead_start, False)
        self._mark(core.end, len(self.kept), False)


def _with_purposes(body: Block) -> Iterator[tuple[Block, Block, Purpose]]:
    """Each block that has a purpose, with its parent. Furniture is not looked into."""
    pending = [body]
    while pending:
        parent = pending.pop()
        for block in parent.children:
            if block.tag in _STRUCTURES:
                continue
            if block.tag not in _PARTS and (purpose := purpose_of(block)):
                yield parent, block, purpose
                if purpose == Purpose.FURNITURE:
                    continue
            if block.children:
                pending.append(block)
