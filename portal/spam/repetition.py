"""Which words a passage repeats far more than its sentences need."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from portal.spam import commerce


class Bar(NamedTuple):
    """So many uses, which make such a share of a passage's words."""

    uses: int
    share: float

    def is_reached(self, uses: int, length: int) -> bool:
        return uses >= self.uses and uses >= self.share * length


class Limits(NamedTuple):
    """How much repetition is stuffing, in one part of a page."""

    repeats: int  # of a word, for it to be a keyword, provided that one is said more often still
    one_word: Bar
    keywords: Bar
    selling: Bar  # for keywords and commercial words together, where many are commercial


# For a pair of words spread through prose, counting both. Each suffices.
PHRASE = (Bar(20, 0.33), Bar(30, 0.16))
SELLING_PHRASE = (Bar(14, 0.25), Bar(22, 0.1))
CHANT = Bar(12, 0.33)  # for three words, counting each
LEAST_STOP_WORDS = 5  # distinct ones, in sentences; commands and listings have fewer
SELLING_WORD = Bar(12, 0.1)  # one of a spam trade
LEAST_SELLING = 0.25  # the share of commercial words among the keywords, for the lower bar
PHRASE_GAP = 2  # from one of its keywords to the next, as in "robe de mariée"


def stuffed_words(words: list[str], limits: Limits, stops: frozenset[str]) -> set[str]:
    """The keywords of a short passage, if it is little else."""
    counts = {word: n for word, n in Counter(words).items() if is_keyword(word, stops)}
    repeated = {word: n for word, n in counts.items() if n >= limits.repeats}
    most = max(counts.values(), default=0)
    repeated = repeated if most > limits.repeats else {}
    selling = {word: n for word, n in counts.items() if word in commerce.COMMERCIAL}
    bait = max((n + 1 for word, n in selling.items() if word in commerce.BAIT), default=0)
    if limits.one_word.is_reached(max(most, bait), len(words)):
        return set(repeated)
    if limits.keywords.is_reached(sum(repeated.values()), len(words)):
        return set(repeated)
    both = repeated | selling
    total = sum(both.values())
    # A list that names each of its goods once is a catalogue, unless they are those of spam.
    is_bait = 2 * len(selling.keys() & commerce.BAIT) > len(selling)
    bar = limits.selling if repeated or is_bait else limits.keywords
    if sum(selling.values()) >= LEAST_SELLING * total and bar.is_reached(total, len(words)):
        return set(both)
    return set()


def chanted_phrase(words: list[str], stops: frozenset[str]) -> set[str]:
    """Three keywords in a row that every sentence of a short passage says again."""
    if len(stops.intersection(words)) < LEAST_STOP_WORDS:
        return set()
    triples = Counter(zip(words, words[1:], words[2:], strict=False))
    for triple, uses in triples.most_common(1):
        keywords = {word for word in triple if is_keyword(word, stops)}
        if len(keywords) == 3 and CHANT.is_reached(3 * uses, len(words)):
            return keywords
    return set()


def refrain(words: list[str], uses: float, stops: frozenset[str]) -> set[str]:
    """The keywords said so often, if they could make a phrase or one is of a spam trade."""
    often = {word for word, n in Counter(words).items() if n >= uses and is_keyword(word, stops)}
    return often if len(often) > 1 or often & commerce.SPAM_TRADES else set()


def sprinkled_phrase(words: list[str], candidates: set[str]) -> set[str]:
    """Those of the candidates that come back every few words, through some stretch of prose."""
    uses = [(at, word) for at, word in enumerate(words) if word in candidates]
    places = defaultdict(list)
    for (at, first), (then, second) in pairwise(uses):
        if then - at <= PHRASE_GAP and first != second:
            places[first, second].append(at)
    for pair, found in places.items():
        bars = PHRASE if commerce.COMMERCIAL.isdisjoint(pair) else SELLING_PHRASE
        if any(_is_dense(found, 2, bar) for bar in bars):
            return set(pair)
    for word in sorted(candidates & commerce.SPAM_TRADES):
        if _is_dense([at for at, each in uses if each == word], 1, SELLING_WORD):
            return {word}
    return set()


def is_keyword(word: str, stops: frozenset[str]) -> bool:
    return len(word) > 2 and word.isalpha() and word not in stops


def _is_dense(places: list[int], size: int, bar: Bar) -> bool:
    """Whether some consecutive uses of a phrase of `size` words reach the bar."""
    gaps = bar.uses // size - 1
    spans = (last - first for first, last in zip(places, places[gaps:], strict=False))
    return any(gaps * size >= bar.share * span for span in spans)
