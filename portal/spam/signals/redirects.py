"""A doorway that shows its text to search engines and sends people straight to another site."""

import re

from portal.extraction.document import Document
from portal.spam import commerce
from portal.spam.evidence import Evidence, score_of
from portal.spam.outward import domain
from portal.text import tokens

LONGEST_WAIT = 5.0  # seconds; after longer, the visitor has had time to read the page
LEAST_WORDS = 12  # with fewer, in the title and the text, there is nothing to be found by
LONGEST_NOTICE = 80  # words; a longer page is more than a notice that something has moved

_NOTICE = re.compile(
    r"\b(?:moved?|moving|relocated|redirect\w*|forwarded|migrated|renamed|new (?:address|home|site"
    r"|location|website)|no longer|now (?:at|lives)|demenag\w+|deplacee?s?|redirig\w+"
    r"|nouve\w+ (?:adresse|site)|desormais)\b"
)


def sneaky_redirect(url: str, document: Document, words: list[str]) -> Evidence | None:
    if document.refresh and document.refresh.seconds <= LONGEST_WAIT:
        target, means = document.refresh.url, "refresh"
    elif document.script_redirect:
        target, means = document.script_redirect, "script"
    else:
        return None
    if domain(target) == domain(url):
        return None
    bait = [*tokens.words(f"{document.title} {document.keywords} {document.margins}"), *words]
    sells = len(commerce.commercial_words(bait)) >= 2
    has_moved = document.canonical == target or (
        len(bait) <= LONGEST_NOTICE and _NOTICE.search(" ".join(bait))
    )
    if not sells and (has_moved or len(bait) < LEAST_WORDS):
        return None
    facts = {"target": target, "means": means, "words": len(bait)}
    return Evidence(0.9 if sells else score_of(len(bait), LONGEST_NOTICE), facts, [domain(target)])
