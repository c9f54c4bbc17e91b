"""Keyword stuffing: in the text, the title, the meta tags or the alt text of images."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from portal.extraction.document import Document
from portal.spam import commerce
from portal.spam.evidence import Evidence, combined, score_of
from portal.spam.prose import LEAST_ITEMS, Prose, is_code, prose_of
from portal.spam.repetition import (
    Bar,
    Limits,
    chanted_phrase,
    is_keyword,
    refrain,
    sprinkled_phrase,
    stuffed_words,
)
from portal.text import tokens
from portal.text.stopwords import stop_words

LIMITS = {
    "title": Limits(2, one_word=Bar(5, 0.2), keywords=Bar(8, 0.65), selling=Bar(6, 0.55)),
    "description": Limits(2, one_word=Bar(6, 0.2), keywords=Bar(12, 0.6), selling=Bar(9, 0.5)),
    "keywords": Limits(3, one_word=Bar(12, 0.2), keywords=Bar(22, 0.6), selling=Bar(12, 0.45)),
    "alt": Limits(2, one_word=Bar(6, 0.2), keywords=Bar(10, 0.6), selling=Bar(6, 0.55)),
    "text": Limits(4, one_word=Bar(14, 0.4), keywords=Bar(22, 0.65), selling=Bar(14, 0.45)),
}
WINDOW = 48  # words of a paragraph that are judged together
MOST_VARIETY = 0.6  # distinct words, as a share of a stuffed window's; prose has about 0.75
LEAST_REPEATS = 12  # a paragraph with fewer words said again needs no closer look
LEAST_SELLING = 8  # unless it has so many commercial ones
PHRASE_USES = 7  # of some word in a paragraph, for a phrase to be looked for
MENU_SHARE = 0.8  # of the uses of its repeated words, that a menu has within links
SAMPLE = 200  # words that tell whether one word runs through the whole text,
SAMPLE_SHARE = 0.045  # by making this share of them
LONG_PAGE = 1000  # words
BLATANT_VARIETY = 0.15
ENTITY_NAMES = {"amp", "nbsp", "quot"}  # what is left of `&amp;` when it was escaped twice
WORDS_SHOWN = 8
EXCERPT_LENGTH = 400

Found = Iterable[tuple[set[str], str]]  # stuffed words, which may be none, and their passage


class Finding(NamedTuple):
    place: str
    counts: Counter[str]
    excerpt: str


class Repetition(NamedTuple):
    """What a page repeats too much, before its links are looked at."""

    in_fields: list[Finding]
    in_text: list[tuple[set[str], str]]


def keyword_stuffing(
    document: Document, words: list[str], repetition: Repetition
) -> Evidence | None:
    findings = repetition.in_fields
    if repetition.in_text and (finding := _in_text(document, words, repetition.in_text)):
        findings = [*findings, finding]
    return _evidence(findings) if findings else None


def repetition_in(document: Document, words: list[str]) -> Repetition:
    stops = _stops(document.language)
    fields = {
        "title": document.title,
        "description": document.description,
        "keywords": document.keywords,
    }
    findings = [
        _finding(place, field, _in_fields([field], LIMITS[place], stops))
        for place, field in fields.items()
        if field
    ]
    if alt_texts := [alt for alt in document.alt_texts if _repeats_itself(alt, stops)]:
        together = " ".join(alt_texts)
        found = _in_fields([*alt_texts, together], LIMITS["alt"], stops)
        findings.append(_finding("alt", together, found))
    in_text = _in_prose(prose_of(_all_text(document)), words, stops)
    return Repetition(list(filter(None, findings)), [each for each in in_text if each[0]])


def _all_text(document: Document) -> str:
    return f"{document.text}\n{document.margins}"


@cache
def _stops(language: str) -> frozenset[str]:
    """Spam is often pasted into a page in another language."""
    return stop_words(language) | stop_words("en") | stop_words("fr") | ENTITY_NAMES


def _repeats_itself(alt: str, stops: frozenset[str]) -> bool:
    """The captions of a gallery or a shop repeat each other, but not themselves."""
    if len(alt) < 20:
        return False
    content = [word for word in tokens.words(alt) if is_keyword(word, stops)]
    return len(set(content)) <= 0.75 * len(content) or _sells(set(content))


def _in_fields(fields: list[str], limits: Limits, stops: frozenset[str]) -> Found:
    for field in fields:
        words = tokens.words(field)
        distinct = set(words)
        if (len(words) - len(distinct) >= 2 or _sells(distinct)) and not is_code(field):
            yield stuffed_words(words, limits, stops), field


def _in_text(document: Document, words: list[str], found: Found) -> Finding | None:
    linked = Counter(tokens.words(" ".join(link.text for link in document.links)))
    found = [
        (stuffed, passage) for stuffed, passage in found if not _is_a_menu(stuffed, passage, linked)
    ]
    finding = _finding("text", _all_text(document), found)
    if finding and len(words) > LONG_PAGE and _is_its_subject(finding.counts, found):
        return None
    return finding


def _is_its_subject(counts: Counter[str], found: list[tuple[set[str], str]]) -> bool:
    """A long page repeats its own terms in some table or example, and uses them elsewhere too."""
    passages = [tokens.words(passage) for _, passage in found]
    is_blatant = any(len(set(words)) <= BLATANT_VARIETY * len(words) for words in passages)
    within = sum(word in counts for words in passages for word in words)
    sells = not commerce.COMMERCIAL.isdisjoint(counts)
    return not sells and not is_blatant and 2 * within < counts.total()


def _is_a_menu(stuffed: set[str], passage: str, linked: Counter[str]) -> bool:
    """Menus and tables of contents repeat their subject, but within links."""
    uses = Counter(word for word in tokens.words(passage) if word in stuffed)
    is_bait = len(stuffed & commerce.COMMERCIAL) > 1 and not commerce.BAIT.isdisjoint(stuffed)
    return (uses & linked).total() >= MENU_SHARE * uses.total() and not is_bait


def _in_prose(prose: Prose, words: list[str], stops: frozenset[str]) -> Found:
    for paragraph in prose.paragraphs:
        pieces = paragraph.split()
        distinct = set(pieces)
        repeats = len(pieces) - len(distinct)
        sells = not distinct.isdisjoint(commerce.COMMERCIAL) and _sells(distinct)
        if sells or repeats >= LEAST_REPEATS:
            yield from _in_windows(pieces, sells, stops)
        if repeats >= 2 * LEAST_REPEATS and (often := refrain(pieces, PHRASE_USES, stops)):
            folded = set(tokens.words(" ".join(often)))
            yield sprinkled_phrase(tokens.words(paragraph), folded), paragraph
    for items in prose.lists:
        yield from _in_list(items, stops)
    sample = words[:: len(words) // SAMPLE + 1]
    if often := refrain(sample, max(PHRASE_USES, SAMPLE_SHARE * len(sample)), stops):
        passage = " ".join(words if often & commerce.BAIT else prose.paragraphs)
        yield sprinkled_phrase(tokens.words(passage), often), passage


def _in_windows(pieces: list[str], sells: bool, stops: frozenset[str]) -> Found:
    for start in range(0, max(len(pieces) - WINDOW // 2, 1), WINDOW // 2):
        window = pieces[start : start + WINDOW]
        if sells or len(set(window)) <= MOST_VARIETY * len(window):
            passage = " ".join(window)
            words = tokens.words(passage)
            stuffed = stuffed_words(words, LIMITS["text"], stops)
            yield stuffed or chanted_phrase(words, stops), passage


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
        commonest = [(word, count) for word, count in commonest if count > 1] or commonest
        places.append({"place": place, "counts": list(map(list, commonest)), "excerpt": excerpt})
        marks.append(" ".join(f"{place}:{word}" for word, _ in commonest[:3]))
        scores.append(score_of(max(counts.total(), 1), LIMITS[place].keywords.uses))
    return Evidence(combined(scores), {"places": places}, marks)
