"""The signals: one plain function a file, which returns its evidence or None."""

from collections.abc import Mapping
from typing import NamedTuple

import xxhash

from portal.extraction.document import Document
from portal.net.urls import id_of
from portal.spam.evidence import Evidence, Signal
from portal.spam.outward import domain
from portal.spam.signals.doorways import template_sketch
from portal.spam.signals.hidden import hidden_text
from portal.spam.signals.portals import fake_portal
from portal.spam.signals.redirects import sneaky_redirect
from portal.spam.signals.stuffing import Repetition, keyword_stuffing, repetition_in

MAX_SHEETS = 30  # of one page


class Examination(NamedTuple):
    flags: dict[Signal, Evidence]
    sketch: bytes  # of its template, if it could be one doorway among many
    sheets: dict[int, int]  # by URL id, the digest of each linked sheet as the page was read with


def examine(
    url: str,
    document: Document,
    words: list[str],
    stylesheets: Mapping[str, str],
    repetition: Repetition | None = None,
) -> Examination:
    """All that can be said of a page alone. `words` are those of its main text.

    `repetition` is given by a caller that has found it already.
    """
    repetition = repetition or repetition_in(document, words)
    found = {
        Signal.KEYWORD_STUFFING: keyword_stuffing(document, words, repetition),
        Signal.HIDDEN_TEXT: hidden_text(url, document, words),
        Signal.SNEAKY_REDIRECT: sneaky_redirect(url, document, words),
        Signal.FAKE_PORTAL: fake_portal(url, document, words),
    }
    own = domain(url)
    return Examination(
        {signal: evidence for signal, evidence in found.items() if evidence},
        template_sketch(url, document, words),
        {
            id_of(sheet): sheet_digest(stylesheets.get(sheet, ""))
            for sheet in document.stylesheets[:MAX_SHEETS]
            if domain(sheet) == own
        },
    )


def sheet_digest(css: str) -> int:
    return xxhash.xxh3_64_intdigest(css.encode()) >> 1
