"""Refuses deeply nested HTML before it is parsed.

The standard's tree builder scans the open elements at each tag, so that its time grows with the
square of the depth. It also copies each unclosed `<b>` or `<font>` into every block that follows.
This follows its rules just far enough to tell how deep it would go, and how much it would copy.
"""

# ruff: noqa: SIM905

import re
from collections import defaultdict

from portal.extraction import limits
from portal.extraction.document import UnreadableError

FEW_TAGS = 20_000  # with fewer, and end tags for most, no parse is slow enough to be worth a look

_TAG = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(script|style|textarea)\b.*?(?:</\1|\Z)|(/)?([a-z][^\s/<>]*+)([^<>]*+)"
    r"(?(2)|((?<!/)>[^<]*+</\3>)?))",  # an element that holds only text is taken in one step
    re.IGNORECASE | re.ASCII | re.DOTALL,
)
_VOID = frozenset(
    "area base br col embed frame hr img input link meta param source track wbr".split()
)
_FORMATTING = frozenset("a b big code em font i s small strike strong tt u".split())
_STYLES = sorted(_FORMATTING - {"a"})
_INITIALS = "".join(name[0] + name[0].upper() for name in _STYLES)  # rule most tags out at once
_STYLED = re.compile(rf"<(?=[{_INITIALS}])(?i:{'|'.join(_STYLES)})\s[^<>]*+", re.ASCII)
_CELLS = frozenset("td th tr table".split())
_LISTS = frozenset("ul ol dl table".split())
_OTHER_BLOCKS = """article aside blockquote body button center dd details div dt fieldset figure
    footer form h1 h2 h3 h4 h5 h6 header html li main nav p pre section select tbody"""
_BLOCKS = _CELLS | _LISTS | set(_OTHER_BLOCKS.split())
# Each of these ends the open element of its kind, unless a list or table began since.
_KINDS = {"dd": "dt", "th": "td"} | {
    name: name for name in "a body dt form html li nobr optgroup option p rp rt tbody td tr".split()
}
_GONE = ("", "")


def check_depth(markup: str) -> None:
    tags = markup.count("<")
    if tags < limits.MAX_DEPTH:
        return
    is_shallow = tags < FEW_TAGS and tags - 2 * markup.count("</") < limits.MAX_DEPTH
    if is_shallow and tags * sum(map(_size, set(_STYLED.findall(markup)))) < limits.MAX_COPIED:
        return
    elements = _OpenElements()
    for tag in _TAG.finditer(markup):
        _, is_end, name, attributes, rest = tag.groups()
        if not name or (name := name.lower()) in _VOID:
            continue
        if is_end:
            elements.end(name)
        elif name in _BLOCKS or not attributes.endswith("/"):
            elements.start(name, attributes, stays_open=not rest)


def _size(attributes: str) -> int:
    """About how many nodes an element and its attributes make."""
    return 1 + len(attributes.split())


class _OpenElements:
    def __init__(self) -> None:
        self._stack: list[tuple[str, str]] = []
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._blocks = [-1]
        self._lists = [-1]
        self._gone = 0
        # The attributes of those left unclosed, by name: they are copied into each next block.
        self._reopened: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._reopened_count = self._reopened_size = self._copied = 0

    def start(self, name: str, attributes: str, stays_open: bool) -> None:
        if name in _KINDS:
            name = _KINDS[name]
            if (places := self._places[name]) and places[-1] > self._lists[-1]:
                self.end(name)
        place = len(self._stack)
        self._copied += self._reopened_size
        depth = place - self._gone + self._reopened_count
        if depth > limits.MAX_DEPTH or self._copied > limits.MAX_COPIED:
            raise UnreadableError("too_deep")
        if not stays_open:
            return
        self._stack.append((name, attributes))
        self._places[name].append(place)
        if name in _BLOCKS:
            self._blocks.append(place)
            if name in _LISTS:
                self._lists.append(place)

    def end(self, name: str) -> None:
        name = _KINDS.get(name, name)
        places = self._places.get(name)
        if not places:
            if unclosed := self._reopened.get(name):
                self._reopened_count -= 1
                self._reopened_size -= unclosed.popitem()[1]
            return
        if places[-1] >= self._blocks[-1] or name in _BLOCKS:
            self._close_from(places[-1], name)
        elif name in _FORMATTING:  # it is taken out from under the blocks that it holds
            self._stack[places.pop()] = _GONE
            self._gone += 1

    def _close_from(self, place: int, name: str) -> None:
        while len(self._stack) > place:
            element = self._stack.pop()
            if element is _GONE:
                self._gone -= 1
                continue
            closed = element[0]
            self._places[closed].pop()
            if closed in _BLOCKS:
                self._blocks.pop()
                if closed in _LISTS:
                    self._lists.pop()
            elif closed not in (name, "a") and closed in _FORMATTING and name not in _CELLS:
                self._reopen(*element)

    def _reopen(self, name: str, attributes: str) -> None:
        if attributes not in (unclosed := self._reopened[name]):
            unclosed[attributes] = _size(attributes)
            self._reopened_count += 1
            self._reopened_size += unclosed[attributes]
