"""The text's factors, each as a query that the engine scores."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from portal.index import tree
from portal.index.anchors import LEVELS
from portal.index.fields import Field
from portal.index.terms import anchor_term, name_term, stem_terms
from portal.search.matching import filters
from portal.search.matching.plan import Plan
from portal.search.matching.vocabulary import Vocabulary
from portal.search.ranking import weights

LONGEST_PARTIAL_NAME = 3  # words
LONGEST_NAMING_QUERY = 6  # a longer query names a page only as a whole
PREFIX_RARITY = 2.0  # it stands for words both common and rare

Factors = dict[str, tree.Query]


def text_factors(plan: Plan) -> Factors:
    vocabulary = plan.vocabulary
    runs = [[w for w in run if w not in vocabulary.stop_words] for run in plan.runs]
    runs = list(filter(None, runs)) or plan.runs
    counts = Counter(word for run in runs for word in run)
    rarities = {word: count * vocabulary.rarity(word) for word, count in counts.items()}

    def each_word(field: Field, weight: float) -> list[tree.Query]:
        return [tree.Terms(field, vocabulary.stems(w), weight * r) for w, r in rarities.items()]

    def each_prefix(field: Field, weight: float) -> list[tree.Query]:
        return [tree.Constant(tree.Prefix(field, p), weight * PREFIX_RARITY) for p in plan.prefixes]

    exact: list[tree.Query] = [
        tree.Terms(Field.WORDS, (word,), weights.EXACT_FORM * rarity)
        for word, rarity in rarities.items()
    ]
    factors: dict[str, list[tree.Query]] = {
        "text": each_word(Field.TEXT, weights.TEXT),
        "title": each_word(Field.TITLE, weights.TITLE)
        + each_prefix(Field.TITLE_WORDS, weights.TITLE),
        "url": each_word(Field.URL, weights.URL) + each_prefix(Field.URL, weights.URL),
        "lead": each_word(Field.LEAD, weights.LEAD) + each_prefix(Field.LEAD, weights.LEAD),
        "emphasis": each_word(Field.EMPHASIS, weights.EMPHASIS),
        "anchors": [it for w, r in rarities.items() for it in _anchors(vocabulary.stems(w), r)],
        "exact": exact,
        "phrase": [_phrase(vocabulary, run) for run in plan.runs if len(run) > 1],
        "proximity": [pair for run in runs for pair in _pairs(vocabulary, run)],
        "name": [tree.BestOf(tuple(_names(vocabulary, run))) for run in runs] + _address(plan),
        "home": [_home(vocabulary, run) for run in runs],
        "likeness": plan.likenesses,
    }
    return {name: tree.AnyOf(tuple(parts)) for name, parts in factors.items()}


def _rarity(vocabulary: Vocabulary, words: list[str]) -> float:
    return sum(map(vocabulary.rarity, words))


def _anchors(stems: tuple[str, ...], rarity: float) -> Iterator[tree.Query]:
    for level in range(1, len(LEVELS) + 1):
        cited = tree.Terms(Field.ANCHORS, tuple(anchor_term(stem, level) for stem in stems))
        yield tree.Constant(cited, weights.ANCHORS * rarity * level / len(LEVELS))


def _phrase(vocabulary: Vocabulary, run: list[str]) -> tree.Query:
    return tree.Phrase(Field.WORDS, tuple(run), weights.PHRASE * _rarity(vocabulary, run))


def _pairs(vocabulary: Vocabulary, run: list[str]) -> Iterator[tree.Query]:
    for first, second in dict.fromkeys(pairwise(run)):
        if first != second:
            rarity = _rarity(vocabulary, [first, second]) / 2
            for stems in vocabulary.stems_by_language([first, second]):
                yield tree.Phrase(Field.TEXT, stems, weights.NEAR * rarity, weights.NEAR_WORDS)


def _names(vocabulary: Vocabulary, run: list[str]) -> Iterator[tree.Query]:
    """The query or a part of it: `postgresql create index` means the page `CREATE INDEX`."""
    spans = [run]
    if len(run) <= LONGEST_NAMING_QUERY:
        lengths = range(1, min(len(run), LONGEST_PARTIAL_NAME + 1))
        spans += [run[start : start + n] for n in lengths for start in range(len(run) - n + 1)]
    for span in spans:
        spellings = vocabulary.stems_by_language(span)
        if len(span) == 2:  # `data types` for `Datatypes`
            spellings += [(stem_terms(vocabulary.language)["".join(span)],)]
        names = tuple(map(name_term, spellings))
        weight = weights.NAME * _rarity(vocabulary, span) * len(span) / len(run)
        yield tree.Constant(tree.Terms(Field.NAMES, names), weight)


def _address(plan: Plan) -> list[tree.Query]:
    """The page whose address is the whole query, before those that cite it."""
    if len(plan.units) != 1 or not plan.units[0].may_be_address:
        return []
    [(typed, words)] = plan.units
    weight = weights.ADDRESS * _rarity(plan.vocabulary, list(words))
    return [tree.Constant(tree.Ids(ids), weight)] if (ids := filters.own_ids(typed)) else []


def _home(vocabulary: Vocabulary, run: list[str]) -> tree.Query:
    named = tree.AllOf(tuple(tree.Terms(Field.HOME, vocabulary.stems(word)) for word in run))
    return tree.Constant(named, weights.HOME * _rarity(vocabulary, run))
