"""Keyword stuffing: in the text, the title, the meta tags or the alt text of images."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from portal.extraction.document import Document
from portal.spam import commerce
from portal.spam.evidence import Evidence, combined, score_of
from portal.spam.prose import LEAST_ITEMS, Prose, is_code, prose_of
from portal.spam.repetition import Bar, Limits, is_keyword, sprinkled_phrase, stuffed_words
from portal.text import tokens
from portal.text.stopwords import stop_words

LIMITS = {
    "title": Limits(3, one_word=Bar(5, 0.2), keywords=Bar(8, 0.5), selling=Bar(6, 0.45)),
    "description": Limits(3, one_word=Bar(6, 0.2), keywords=Bar(12, 0.5), selling=Bar(8, 0.4)),
    "keywords": Limits(4, one_word=Bar(12, 0.2), keywords=Bar(22, 0.6), selling=Bar(12, 0.45)),
    "alt": Limits(3, one_word=Bar(6, 0.2), keywords=Bar(10, 0.5), selling=Bar(8, 0.45)),
    "text": Limits(4, one_word=Bar(14, 0.4), keywords=Bar(22, 0.65), selling=Bar(14, 0.45)),
}
WINDOW = 48  # words of a paragraph that are judged together
MOST_VARIETY = 0.55  # distinct words, as a share of a stuffed window's; prose has about 0.75
LEAST_REPEATS = 12  # a paragraph with fewer words said again needs no closer look
LEAST_SELLING = 8  # unless it has so many commercial ones
PHRASE_USES = 7  # of some word in a paragraph, for a phrase to be looked for
MENU_SHARE = 0.8  # of the uses of its repeated words, that a menu has within links
SAMPLE = 200  # words that tell whether one word runs through the whole text,
SAMPLE_SHARE = 0.04  # by making this share of them
WORDS_SHOWN = 8
EXCERPT_LENGTH = 400

Found = Iterator[tuple[set[str], str]]  # stuffed words, which may be none, and their passage


class Finding(NamedTuple):
    place: str
    counts: Counter[str]
    excerpt: str


def keyword_stuffing(document: Document, words: list[str]) -> Evidence | None:
    stops = stop_words(document.language) | stop_words("en")
    text = f"{document.text}\n{document.margins}"
    alt_texts = [alt for alt in document.alt_texts if _repeats_itself(alt, stops)]
    fields = {
        "title": document.title,
        "description": document.description,
        "keywords": document.keywords,
        "alt": " ".join(alt_texts),
    }
    findings = [
        _finding(place, field, _in_field(field, LIMITS[place], stops))
        for place, field in fields.items()
        if field
    ]
    findings.append(_finding("text", text, _in_text(text, document, words, stops)))
    return _evidence(found) if (found := [each for each in findings if each]) else None


def _repeats_itself(alt: str, stops: frozenset[str]) -> bool:
    """The captions of a gallery or a shop repeat each other, but not themselves."""
    if len(alt) < 20:
        return False
    content = [word for word in tokens.words(alt) if is_keyword(word, stops)]
    return len(set(content)) <= 0.75 * len(content) or _sells(set(content))


def _in_field(field: str, limits: Limits, stops: frozenset[str]) -> Found:
    words = tokens.words(field)
    distinct = set(words)
    if (len(words) - len(distinct) >= 2 or _sells(distinct)) and not is_code(field):
        yield stuffed_words(words, limits, stops), field


def _in_text(text: str, document: Document, words: list[str], stops: frozenset[str]) -> Found:
    linked: Counter[str] | None = None
    for stuffed, passage in _in_prose(prose_of(text), words, stops):
        if stuffed:
            if linked is None:
                linked = Counter(tokens.words(" ".join(link.text for link in document.links)))
            if not _is_a_menu(stuffed, passage, linked):
                yield stuffed, passage


def _is_a_menu(stuffed: set[str], passage: str, linked: Counter[str]) -> bool:
    """Menus and tables of contents repeat their subject, but within links."""
    uses = Counter(word for word in tokens.words(passage) if word in stuffed)
    trades = sum(uses[word] for word in stuffed & commerce.SPAM_TRADES)
    return (uses & linked).total() >= MENU_SHARE * uses.total() and trades < LEAST_SELLING


def _in_prose(prose: Prose, words: list[str], stops: frozenset[str]) -> Found:
    for paragraph in prose.paragraphs:
        pieces = paragraph.split()
        distinct = set(pieces)
        if len(pieces) - len(distinct) >= LEAST_REPEATS or _sells(distinct):
            yield from _in_paragraph(pieces, distinct, stops)
    for items in prose.lists:
        yield from _in_list(items, stops)
    if _has_a_refrain(words[:: len(words) // SAMPLE + 1], SAMPLE_SHARE, stops):
        passage = " ".join(prose.paragraphs)
        yield sprinkled_phrase(tokens.words(passage), stops), passage


def _in_paragraph(pieces: list[str], distinct: set[str], stops: frozenset[str]) -> Found:
    sells = _sells(distinct)
    if sells or len(pieces) > WINDOW or len(distinct) <= MOST_VARIETY * len(pieces):
        for start in range(0, max(len(pieces) - WINDOW // 2, 1), WINDOW // 2):
            window = pieces[start : start + WINDOW]
            if sells or len(set(window)) <= MOST_VARIETY * len(window):
                passage = " ".join(window)
                yield stuffed_words(tokens.words(passage), LIMITS["text"], stops), passage
    if len(pieces) - len(distinct) >= 2 * LEAST_REPEATS and _has_a_refrain(pieces, 0, stops):
        passage = " ".join(pieces)
        yield sprinkled_phrase(tokens.words(passage), stops), passage


def _in_list(items: list[str], stops: frozenset[str]) -> Found:
    for start in range(0, len(items) - LEAST_ITEMS + 1, LEAST_ITEMS // 3):
        window = items[start : start + LEAST_ITEMS]
        pieces = " ".join(window).split()
        if len(set(pieces)) > MOST_VARIETY * len(pieces):
            continue
        rows = [{word for word in tokens.words(item) if is_keyword(word, stops)} for item in window]
        common, everything = set.intersection(*rows), set.union(*rows)
        if len(common) >= 2:
            yield common, " · ".join(window)
        elif _sells(everything) or len(everything) <= LEAST_ITEMS <= sum(len(r) > 1 for r in rows):
            passage = " · ".join(window)
            yield stuffed_words(tokens.words(passage), LIMITS["text"], stops), passage


def _has_a_refrain(words: list[str], share: float, stops: frozenset[str]) -> bool:
    least = max(PHRASE_USES, share * len(words))
    return any(n >= least and is_keyword(word, stops) for word, n in Counter(words).items())


def _sells(distinct: set[str]) -> bool:
    return len(distinct & commerce.COMMERCIAL) >= min(LEAST_SELLING, max(3, len(distinct) // 2))


def _finding(place: str, text: str, found: Found) -> Finding | None:
    passages = [(stuffed, passage) for stuffed, passage in found if stuffed]
    if not passages:
        return None
    stuffed = set().union(*(words for words, _ in passages))
    counts = Counter(word for word in tokens.words(text) if word in stuffed)
    first_words, first = passages[0]
    return Finding(place, counts, _excerpt(first.replace("\0", " "), first_words))


def _excerpt(passage: str, stuffed: set[str]) -> str:
    pieces = passage.split()
    uses = (at for at, piece in enumerate(pieces) if not stuffed.isdisjoint(tokens.words(piece)))
    return " ".join(pieces[max(next(uses, 0) - 5, 0) :])[:EXCERPT_LENGTH]


def _evidence(findings: list[Finding]) -> Evidence:
    places, marks, scores = [], [], []
    for place, counts, excerpt in findings:
        commonest = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:WORDS_SHOWN]
        places.append({"place": place, "counts": list(map(list, commonest)), "excerpt": excerpt})
        marks.append(" ".join(f"{place}:{word}" for word, _ in commonest[:3]))
        scores.append(score_of(max(counts.total(), 1), LIMITS[place].keywords.uses))
    return Evidence(combined(scores), {"places": places}, marks)
