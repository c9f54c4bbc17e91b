"""A page as the index read it. It is text alone, so nothing of the page's own can run or load."""

import re
from typing import NamedTuple

from portal.corpus.models import Page, PageText
from portal.spam.evidence import Signal
from portal.spam.models import Flag
from portal.text.tokens import fold

MAX_LENGTH = 12_000  # characters of the main text, and again of the rest

_WORD = re.compile(r"(\w+)")


class Block(NamedTuple):
    is_heading: bool
    pieces: list[tuple[str, bool]]  # each with whether it is a stuffed word


class Preview(NamedTuple):
    text: list[Block]
    margins: list[Block]
    is_cut: bool


def preview_of(page: Page, flags: list[Flag]) -> Preview | None:
    stored = PageText.objects.filter(page=page).first()
    if stored is None:
        return None
    content = stored.content
    stuffed = {
        word
        for flag in flags
        if flag.signal == Signal.KEYWORD_STUFFING
        for place in flag.facts["places"]
        for word, _ in place["counts"]
    }
    headings = set(content.headings)
    text, margins = (
        [Block(line in headings, _marked(line, stuffed)) for line in part[:MAX_LENGTH].splitlines()]
        for part in (content.text, content.margins)
    )
    return Preview(text, margins, len(content.text) > MAX_LENGTH)


def _marked(line: str, stuffed: set[str]) -> list[tuple[str, bool]]:
    if not stuffed:
        return [(line, False)]
    return [(piece, fold(piece) in stuffed) for piece in _WORD.split(line) if piece]
