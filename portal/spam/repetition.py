"""Which words a passage repeats far more than its sentences need."""

from collections import Counter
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

    repeats: int  # of a word, for it to be a keyword
    one_word: Bar
    keywords: Bar
    selling: Bar  # for keywords and commercial words together, where many are commercial


# For a pair of words spread through prose, counting both. Each suffices.
PHRASE = (Bar(20, 0.33), Bar(36, 0.16))
SELLING_PHRASE = (Bar(14, 0.25), Bar(22, 0.1))
SELLING_WORD = Bar(12, 0.1)  # one of a spam trade
LEAST_SELLING = 0.25  # the share of commercial words among the keywords, for the lower bar
PHRASES_TRIED = 3


def stuffed_words(words: list[str], limits: Limits, stops: frozenset[str]) -> set[str]:
    """The keywords of a short passage, if it is little else."""
    counts = {word: n for word, n in Counter(words).items() if is_keyword(word, stops)}
    repeated = {word: n for word, n in counts.items() if n >= limits.repeats}
    selling = {word: n for word, n in counts.items() if word in commerce.COMMERCIAL}
    if limits.one_word.is_reached(max(counts.values(), default=0), len(words)):
        return set(repeated)
    if limits.keywords.is_reached(sum(repeated.values()), len(words)):
        return set(repeated)
    both = repeated | selling
    total = sum(both.values())
    # A list that names each of its goods once is a catalogue, unless it is over the higher bar.
    bar = limits.selling if repeated else limits.keywords
    if sum(selling.values()) >= LEAST_SELLING * total and bar.is_reached(total, len(words)):
        return set(both)
    return set()


def sprinkled_phrase(words: list[str], stops: frozenset[str]) -> set[str]:
    """The words of a phrase that comes back every few words, through some stretch of prose."""
    kept = [(at, word) for at, word in enumerate(words) if word not in stops]
    pairs = list(pairwise(word for _, word in kept))
    for pair, _ in Counter(pairs).most_common(PHRASES_TRIED):
        if all(is_keyword(word, stops) for word in pair):
            places = [at for (at, _), each in zip(kept, pairs, strict=False) if each == pair]
            bars = PHRASE if commerce.COMMERCIAL.isdisjoint(pair) else SELLING_PHRASE
            if any(_is_dense(places, 2, bar) for bar in bars):
                return set(pair)
    for word in sorted(commerce.SPAM_TRADES.intersection(words)):
        if _is_dense([at for at, each in kept if each == word], 1, SELLING_WORD):
            return {word}
    return set()


def is_keyword(word: str, stops: frozenset[str]) -> bool:
    return len(word) > 2 and word.isalpha() and word not in stops


def _is_dense(places: list[int], size: int, bar: Bar) -> bool:
    """Whether some consecutive uses of a phrase of `size` words reach the bar."""
    gaps = bar.uses // size - 1
    spans = (last - first for first, last in zip(places, places[gaps:], strict=False))
    return any(gaps * size >= bar.share * span for span in spans)
