"""Choosing the passage of a text that best answers a query."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from portal.search.snippets.finder import Finder, Sought, Span

REACH = 100  # characters on either side of a word, in which others count as with it
PROSE_LENGTH = 50  # a shorter line is a heading, a cell, or a line of a menu
PARAGRAPH_LENGTH = 200  # and one shorter than this is code unless it ends as sentences do
SENTENCE_MARKS = tuple(".!?:…。！？”»")
# Both bonuses together are worth less than any term.
PROSE_BONUS = 0.6
CLOSENESS_BONUS = 0.4
SIDE_BY_SIDE = 10  # characters between two terms, within which they are as close as can be

# What bounds the time that a page takes, whatever its size.
STRETCH = 6000  # characters looked at at once
FARTHEST = 1_000_000  # characters into the text
MOST_TERMS = 10
PLACES_PER_STRETCH = 8
WORDS_TO_FIND_ONE = 3000  # how many words are read before giving up
WORDS_TO_FIND_BETTER = 150  # and how many more, once there is a passage


class Passage(NamedTuple):
    """From the first of the terms that it holds to the last."""

    score: float = 0
    start: int = 0
    end: int = 0


def best_passage(text: str, terms: Sequence[Sought]) -> Passage:
    """The earliest place with the most terms, in prose and close together. It scores 0 if none."""
    terms = terms[:MOST_TERMS]
    good_enough = _weight(terms) + PROSE_BONUS
    best, allowance = Passage(), WORDS_TO_FIND_ONE
    for offset, stretch in _stretches(text):
        finder = Finder(stretch, allowance)
        if found := _best_in(finder, terms, best.score):
            best = Passage(found.score, offset + found.start, offset + found.end)
        allowance = min(finder.allowance, WORDS_TO_FIND_BETTER) if best.score else finder.allowance
        if best.score >= good_enough or allowance <= 0:
            break
    return best


def _stretches(text: str) -> Iterator[tuple[int, str]]:
    """They overlap, so that no passage is cut in two, and begin and end between words."""
    for start in range(0, min(len(text), FARTHEST), STRETCH):
        end = start + STRETCH + 2 * REACH
        start = start and max(start, text.find(" ", start, start + REACH))
        yield start, text[start : max(end, text.find(" ", end, end + REACH))]


def _best_in(finder: Finder, terms: Sequence[Sought], to_beat: float) -> Passage | None:
    """The best passage of one stretch, if it scores more than `to_beat`."""
    counts = {term: count for term in terms if (count := finder.at_most(term))}
    present = sorted(counts, key=counts.__getitem__)
    weight, best = _weight(present), None
    if not present or weight + PROSE_BONUS <= to_beat:
        return None
    # The best passage most likely holds the rarest term, so the others are sought around it.
    places = chain.from_iterable(
        ((term, span) for span in finder.find(term, 0, len(finder.text))) for term in present
    )
    for term, span in islice(places, PLACES_PER_STRETCH):
        if to_beat >= weight + CLOSENESS_BONUS and not _is_prose(finder.text, *span):
            continue  # no passage here can be better
        found = _around(finder, span, term, present)
        if found.score > to_beat:
            best, to_beat = found, found.score
            if to_beat >= weight + PROSE_BONUS + CLOSENESS_BONUS:
                break
    return best


def _around(finder: Finder, span: Span, term: Sought, terms: Sequence[Sought]) -> Passage:
    start, end = span
    weight, covered = term.weight, end - start
    for other in terms:
        if other is not term and (near := [*finder.find(other, span[0] - REACH, span[1] + REACH)]):
            nearest = min(near, key=lambda found: abs(found[0] - span[0]))
            weight += other.weight
            covered += nearest[1] - nearest[0] + SIDE_BY_SIDE
            start, end = min(start, nearest[0]), max(end, nearest[1])
    closeness = 1 - min(1, max(0, end - start - covered) / (2 * REACH))
    prose = PROSE_BONUS if _is_prose(finder.text, start, end) else 0
    return Passage(weight + prose + CLOSENESS_BONUS * closeness, start, end)


def _is_prose(text: str, start: int, end: int) -> bool:
    line_start, line_end = text.rfind("\n", 0, start) + 1, text.find("\n", start)
    line_end = len(text) if line_end < 0 else line_end
    enough = PROSE_LENGTH if text.endswith(SENTENCE_MARKS, 0, line_end) else PARAGRAPH_LENGTH
    return end <= line_end and line_end - line_start >= enough


def _weight(terms: Sequence[Sought]) -> float:
    return sum([term.weight for term in terms])
