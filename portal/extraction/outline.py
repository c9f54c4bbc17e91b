"""One walk through an HTML tree, which leaves its lines of text and the blocks that hold them."""

from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from portal.extraction.cleaning import one_line, phrase
from portal.extraction.document import UnreadableError
from portal.extraction.limits import MAX_DEPTH, MAX_PHRASE_LENGTH, MAX_TITLE_LENGTH

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))

# The walk enters elements of the first three roles, and those that have none.
_BLOCK, _ANCHOR, _EMPHASIS, _IMAGE, _BREAK, _NOTED, _FOREIGN, _SKIPPED = range(8)
_TAGS = {
    _BLOCK: "address article aside blockquote body button caption center dd details dialog dir div"
    " dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup legend li"
    " listing main marquee menu nav noscript ol option p pre search section select summary"
    " table td textarea th tr ul xmp",
    _ANCHOR: "a",
    _EMPHASIS: "b dfn em i mark strong",
    _IMAGE: "img input",
    _BREAK: "br hr",
    _NOTED: "area base frame iframe link meta script title",
    _FOREIGN: "math svg",
    _SKIPPED: "audio datalist noembed noframes rp style template video",
}
_BLANK_PAGE = LexborHTMLParser("")
# By Lexbor's number for each tag, which costs less to ask for than its name.
_ROLES = {
    _BLANK_PAGE.create_node(tag).tag_id: (role, tag)
    for role, tags in _TAGS.items()
    for tag in tags.split()
}
_HEADING_LINES = 5
_FOREIGN_TEXT = "mi, mn, mo, mtext, text, tspan, foreignObject, foreignObject :not(script, style)"
_PERMALINK_SIGNS = frozenset("¶§#🔗⚓\uf0c1")


@dataclass(slots=True, eq=False)
class Block:
    """An element that holds the lines from `start` up to `end`."""

    tag: str
    node: LexborNode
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
        """Enough of it for a heading."""
        lines = self.lines[block.start : min(block.end, block.start + _HEADING_LINES)]
        return " ".join(line[:MAX_TITLE_LENGTH] for line in lines)


def outline_of(root: LexborNode) -> Outline:
    return _Walk().run(root)


class _Walk:
    def __init__(self) -> None:
        self.outline = Outline()
        self.pieces: list[str] = []  # the text of the line being read
        self.linked = 0  # its characters inside links
        self.anchor_start: int | None = None  # the first piece of the link that is open
        self.anchor_text: list[str] = []  # its text on earlier lines
        self.anchor_end = -1  # the piece after this line's last link

    def run(self, root: LexborNode) -> Outline:  # noqa: C901
        """The crawl spends more time in this loop than in any other, so it makes few calls."""
        outline, pieces, roles = self.outline, self.pieces, _ROLES
        lines, alt_texts, siblings = outline.lines, outline.alt_texts, outline.blocks
        # Each open element that has a role, with the `resume` outside it and three notes for its
        # end. A block: its first line, its tag and its siblings. A link: its first image, its href
        # and its attributes. Emphasis: its line, its tag and its first piece.
        opened: list[tuple] = []
        resume: list[LexborNode] = []  # what follows each plain element open inside the last one
        node = root.first_child
        while True:
            while node is not None:
                text = node.text_content
                if text is not None:
                    if pieces or not text.isspace():
                        pieces.append(text)
                elif (tag_id := node.tag_id) not in roles:
                    if (following := node.next) is not None:
                        resume.append(following)
                    node = node.first_child
                    continue
                elif (kind := roles[tag_id])[0] > _EMPHASIS:
                    self.leaf(node, kind[0])
                else:
                    role, tag = kind
                    if role == _BLOCK:
                        if pieces:
                            self.end_line()
                        opened.append((role, node, resume, len(lines), tag, siblings))
                        siblings = []
                        if len(opened) > MAX_DEPTH:
                            raise UnreadableError("too_deep")
                    elif role == _ANCHOR:
                        attributes = node.attributes
                        if href := attributes.get("href"):
                            if len(pieces) == self.anchor_end:
                                pieces.append(" ")  # links that touch are set apart by CSS
                            self.anchor_start = len(pieces)
                        opened.append((role, node, resume, len(alt_texts), href, attributes))
                    else:
                        opened.append((role, node, resume, len(lines), tag, len(pieces)))
                    resume = []
                    node = node.first_child
                    continue
                node = node.next
            if resume:
                node = resume.pop()
                continue
            if not opened:
                return outline
            role, element, resume, start, name, outer = opened.pop()
            if role == _BLOCK:
                if pieces:
                    self.end_line()
                if len(lines) > start:
                    outer.append(Block(name, element, start, len(lines), siblings))
                    if name in HEADINGS:
                        outline.headings.append(outer[-1])
                siblings = outer
            elif role == _ANCHOR:
                if name:
                    self.end_anchor(name, outer, start)
            elif start == len(lines):  # emphasis that runs over several lines singles nothing out
                self.end_emphasis(outer)
            node = element.next

    def end_line(self) -> None:
        if self.anchor_start is not None:
            self.anchor_text.append("".join(self.pieces[self.anchor_start :]))
            self.linked += len(self.anchor_text[-1].strip())
            self.anchor_start = 0
        if line := one_line("".join(self.pieces)):
            self.outline.lines.append(line)
            self.outline.linked.append(self.linked)
        self.pieces.clear()
        self.linked = 0
        self.anchor_end = -1

    def end_anchor(self, href: str, attributes: dict[str, str | None], first_image: int) -> None:
        pieces, start, self.anchor_start = self.pieces, self.anchor_start, None
        if start is None:
            return
        text = "".join(pieces[start:])
        if text in _PERMALINK_SIGNS and "#" in href:
            pieces[start:] = [" "]
            return
        self.anchor_end = len(pieces)
        self.linked += len(text.strip())
        if self.anchor_text:
            text = " ".join([*self.anchor_text, text])
            self.anchor_text.clear()
        if href[0] != "#":
            text = phrase(text, MAX_PHRASE_LENGTH) or self.label(attributes, first_image)
            self.outline.anchors.append((href, text, attributes.get("rel") or ""))

    def label(self, attributes: dict[str, str | None], first_image: int) -> str:
        """What stands for the text of a link that has none."""
        alt_text = " ".join(self.outline.alt_texts[first_image:])
        label = alt_text or attributes.get("aria-label") or attributes.get("title") or ""
        return phrase(label, MAX_PHRASE_LENGTH)

    def end_emphasis(self, first_piece: int) -> None:
        if len(self.pieces) - first_piece < MAX_PHRASE_LENGTH:
            pieces = self.pieces[first_piece:]
            if sum(map(len, pieces)) <= MAX_PHRASE_LENGTH:
                self.outline.emphasis.append((len(self.outline.lines), "".join(pieces)))

    def leaf(self, node: LexborNode, role: int) -> None:
        if role == _BREAK:
            self.end_line()
        elif role == _NOTED:
            self.outline.noted.append(node)
        elif role == _IMAGE:
            self.pieces.append(" ")
            if alt_text := one_line(node.attributes.get("alt") or ""):
                self.outline.alt_texts.append(alt_text)
        elif role == _FOREIGN:
            labels = (label.text(deep=False) for label in node.css(_FOREIGN_TEXT))
            self.pieces.append(f" {' '.join(labels)} ")
