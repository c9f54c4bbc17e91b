"""One walk through an HTML tree, which leaves its lines of text and the blocks that hold them."""

from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from portal.extraction import limits
from portal.extraction.cleaning import one_line, phrase
from portal.extraction.document import UnreadableError

HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())

_TEXT, _BLOCK, _ANCHOR, _EMPHASIS, _IMAGE, _BREAK, _NOTED, _SKIPPED = range(1, 9)
_ROLES = {
    tag: role
    for role, tags in {
        _TEXT: "-text",
        _BLOCK: "address article aside blockquote body button caption center dd details dialog dir"
        " div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup legend"
        " li listing main marquee menu nav noscript ol option p pre search section select summary"
        " table td text textarea th tr ul xmp",
        _ANCHOR: "a",
        _EMPHASIS: "b dfn em i mark strong",
        _IMAGE: "img",
        _BREAK: "br hr",
        _NOTED: "area base frame iframe link meta script title",
        _SKIPPED: "-comment annotation annotation-xml audio datalist desc metadata noembed"
        " noframes rp style template video",
    }.items()
    for tag in tags.split()
}
_PERMALINK_SIGNS = frozenset("¶§#🔗⚓\uf0c1")


@dataclass(slots=True, eq=False)
class Block:
    """An element that holds the lines from `start` up to `end`."""

    tag: str
    attributes: dict[str, str | None]
    start: int
    end: int
    children: list["Block"]


@dataclass(slots=True)
class Outline:
    lines: list[str] = field(default_factory=list)
    linked: list[int] = field(default_factory=list)  # for each line, its characters inside links
    blocks: list[Block] = field(default_factory=list)  # the outermost ones
    headings: list[Block] = field(default_factory=list)
    emphasis: list[tuple[int, str]] = field(default_factory=list)  # with the number of its line
    anchors: list[tuple[str, str, str]] = field(default_factory=list)  # href, text and rel
    alt_texts: list[str] = field(default_factory=list)
    noted: list[LexborNode] = field(default_factory=list)  # title, meta, link, script, frames

    def text_of(self, block: Block) -> str:
        return " ".join(self.lines[block.start : block.end])


def outline_of(root: LexborNode) -> Outline:
    return _Walk().run(root)


class _Walk:
    """This runs for every node of every page, which is why its loop makes so few calls."""

    def __init__(self) -> None:
        self.outline = Outline()
        self.pieces: list[str] = []  # all the text so far
        self.line_start = 0  # the first piece of the line being read
        self.linked = 0  # characters of that line inside links
        self.anchor_start: int | None = None  # the first piece of the link being read
        self.anchor_end = -1  # the piece after the last link

    def run(self, root: LexborNode) -> Outline:  # noqa: C901
        outline, pieces, role_of = self.outline, self.pieces, _ROLES.get
        lines, siblings = outline.lines, outline.blocks
        stack: list[tuple] = []  # each open element, its role, and what held when it began
        node = root.first_child
        while node is not None or stack:
            if node is None:
                node, role, began = stack.pop()
                if role == _BLOCK:
                    if len(pieces) > self.line_start:
                        self.end_line()
                    children, (tag, start, siblings) = siblings, began
                    if len(lines) > start:
                        siblings.append(Block(tag, node.attributes, start, len(lines), children))
                        if tag in HEADINGS:
                            outline.headings.append(siblings[-1])
                elif role == _ANCHOR:
                    self.end_anchor(*began)
                elif role == _EMPHASIS:
                    self.end_emphasis(*began)
                node = node.next
                continue
            tag = node.tag or ""
            role = role_of(tag)
            if role == _TEXT:
                text = node.text_content or ""
                if len(pieces) > self.line_start or not text.isspace():
                    pieces.append(text)
                node = node.next
                continue
            if role is None:
                began = None
            elif role == _BLOCK:
                if len(pieces) > self.line_start:
                    self.end_line()
                began, siblings = (tag, len(lines), siblings), []
            elif role == _ANCHOR:
                began = self.start_anchor(node)
            elif role == _EMPHASIS:
                began = (len(pieces), len(lines))
            else:
                self.leaf(node, role)
                node = node.next
                continue
            stack.append((node, role, began))
            if len(stack) > limits.MAX_DEPTH:
                raise UnreadableError("too_deep")
            node = node.first_child
        return outline

    def end_line(self) -> None:
        pieces = self.pieces
        if line := one_line("".join(pieces[self.line_start :])):
            is_in_link = self.anchor_start is not None and self.anchor_start <= self.line_start
            self.outline.lines.append(line)
            self.outline.linked.append(len(line) if is_in_link else self.linked)
        pieces.append(" ")  # parts the words of a link that spans lines
        self.line_start = len(pieces)
        self.linked = 0

    def start_anchor(self, node: LexborNode) -> tuple[dict[str, str | None], int]:
        attributes = node.attributes
        if len(self.pieces) == self.anchor_end:
            self.pieces.append(" ")  # links that touch are set apart by a style sheet
        if attributes.get("href"):
            self.anchor_start = len(self.pieces)
        return attributes, len(self.outline.alt_texts)

    def end_anchor(self, attributes: dict[str, str | None], images: int) -> None:
        start, self.anchor_start = self.anchor_start, None
        href = attributes.get("href")
        if start is None or not href:
            return
        text = phrase("".join(self.pieces[start:]), limits.MAX_PHRASE_LENGTH)
        if start >= self.line_start:
            if text in _PERMALINK_SIGNS and "#" in href:
                self.pieces[start:] = [" "]
                return
            self.linked += len(text)
        self.anchor_end = len(self.pieces)
        if href[0] == "#":
            return
        if not text:
            label = attributes.get("aria-label") or attributes.get("title") or ""
            alt_text = " ".join(self.outline.alt_texts[images:])
            text = phrase(alt_text or label, limits.MAX_PHRASE_LENGTH)
        self.outline.anchors.append((href, text, attributes.get("rel") or ""))

    def end_emphasis(self, start: int, line: int) -> None:
        # Emphasis that runs over several lines, or goes on and on, singles nothing out.
        if line == len(self.outline.lines) and len(self.pieces) - start < limits.MAX_PHRASE_LENGTH:
            pieces = self.pieces[start:]
            if sum(map(len, pieces)) <= limits.MAX_PHRASE_LENGTH:
                self.outline.emphasis.append((line, "".join(pieces)))

    def leaf(self, node: LexborNode, role: int) -> None:
        if role == _BREAK:
            self.end_line()
        elif role == _NOTED:
            self.outline.noted.append(node)
        elif role == _IMAGE:
            self.pieces.append(" ")
            if alt_text := one_line(node.attributes.get("alt") or ""):
                self.outline.alt_texts.append(alt_text)
