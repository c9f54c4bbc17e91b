"""What every engine must do. BOREAL_OPENSEARCH_URL chooses which one a run tests."""

import random

import pytest

from portal.index import engines
from portal.index.engine import BASE_SCORE, TOP_VALUES
from portal.index.fields import Field
from portal.index.tree import (
    NOTHING,
    AllOf,
    AnyOf,
    BestOf,
    Constant,
    Crawled,
    Ids,
    Phrase,
    Prefix,
    Terms,
)
from tests.support.engines import entry

EVERYTHING = AllOf(())


@pytest.fixture
def engine():
    return engines.current()


def word(text, weight=0):
    return Terms(Field.WORDS, (text,), weight)


def phrase(text, **options):
    return Phrase(Field.WORDS, tuple(text.split()), **options)


def found(engine, query):
    return sorted(page_id for page_id, _ in engine.reader().best(query, NOTHING, 10_000))


def test_an_engine_with_no_index_finds_nothing(engine):
    reader = engine.reader()
    assert engine.live_build() is None
    assert reader.best(EVERYTHING, word("a", 1), 10) == []
    assert reader.latest(EVERYTHING, 10) == []
    assert reader.count(EVERYTHING, [Field.SITE]) == (0, {Field.SITE: {}})
    assert reader.frequencies([(Field.WORDS, "a")]) == [0]
    assert (reader.languages(), reader.digests([1]), reader.partial) == ({}, {}, False)


def test_each_kind_of_query_matches_its_pages(engine):
    engine.replace(
        [
            entry(1, "red fox runs", crawled=10),
            entry(2, "fox red c++ été", crawled=20),
            entry(3, ["big red", "fox"], crawled=30),
            entry(4, "red and very old foxes c#", crawled=40),
        ]
    )
    expected = [
        (word("fox"), [1, 2, 3]),
        (word("unknown"), []),
        (Terms(Field.WORDS, ("runs", "old", "unknown")), [1, 4]),
        (Terms(Field.WORDS, ()), []),
        (phrase("red fox"), [1]),
        (phrase("red unknown"), []),
        (phrase("red foxes", slop=2), []),
        (phrase("red foxes", slop=3), [4]),
        (phrase("runs fox", slop=1), []),
        (phrase("runs fox", slop=2), [1]),
        (Prefix(Field.WORDS, "foxe"), [4]),
        (Prefix(Field.WORDS, "c+"), [2]),
        (Prefix(Field.WORDS, "ét", after=("red", "c++")), [2]),
        (Prefix(Field.WORDS, "fo", after=("red",)), [1]),
        (Prefix(Field.WORDS, "c#", after=("foxes",)), [4]),
        (Crawled(since=20, before=40), [2, 3]),
        (Crawled(before=-5), []),
        (Ids((2, 4, 99)), [2, 4]),
        (Ids(()), []),
        (EVERYTHING, [1, 2, 3, 4]),
        (NOTHING, []),
        (AllOf((word("red"), word("unknown"))), []),
        (AllOf((word("fox"),), without=(word("big"), word("unknown"))), [1, 2]),
        (AnyOf((word("runs"), AllOf((), without=(word("fox"),)))), [1, 4]),
        (AnyOf((word("fox"), word("runs"), word("old"), word("big")), at_least=2), [1, 3]),
        (AnyOf((word("fox"), word("unknown")), at_least=2), []),
        (BestOf((word("runs"), word("old"))), [1, 4]),
    ]
    for query, page_ids in expected:
        assert found(engine, query) == page_ids, query
        assert engine.reader().count(query).total == len(page_ids), query


def test_a_prefix_stands_for_any_number_of_terms(engine):
    many = " ".join(f"w{n}" for n in range(20_000))
    engine.replace([entry(1, many), entry(2, "see w"), entry(3, "see w9999"), entry(4, "see")])
    assert found(engine, Prefix(Field.WORDS, "w")) == [1, 2, 3]
    assert found(engine, Prefix(Field.WORDS, "w", after=("see",))) == [2, 3]


def test_scores_are_the_weight_times_the_saturation_whatever_the_rarity(engine):
    engine.replace([entry(1, "a b a b"), entry(2, "a c c c"), entry(3, "a d e f")])
    engine.update([entry(3, "a d e g")], removed=[])
    once, twice = 1 / 2.2, 2 / 3.2
    queries = [
        word("a", 3),
        word("b", 3),
        phrase("a b", weight=5),
        Constant(word("c"), 7),
        BestOf((word("a", 1), word("b", 2))),
        AnyOf((word("a", 1), word("b", 2))),
    ]
    assert engine.reader().scores(queries, [1, 2]) == [
        pytest.approx(scores, rel=1e-4)
        for scores in (
            {1: 3 * twice, 2: 3 * once},
            {1: 3 * twice},
            {1: 5 * twice},
            {2: 7},
            {1: 2 * twice, 2: once},
            {1: 3 * twice, 2: once},
        )
    ]


def test_the_prior_picks_the_best_and_is_not_in_their_score(engine):
    engine.replace([entry(1, "a", prior=0.1), entry(2, "a"), entry(3, "a", prior=1.2), entry(4)])
    score = pytest.approx(2 + BASE_SCORE)
    assert engine.reader().best(word("a"), Constant(word("a"), 2), 2) == [(3, score), (2, score)]


@pytest.mark.parametrize("largest_id", [1000, 2**63 - 1])
def test_ties_go_to_the_lowest_id_whatever_the_order_of_writing(engine, largest_id):
    page_ids = random.Random(1).sample(range(1, largest_id), 300)
    engine.replace([])
    for start in range(0, 300, 100):
        engine.update([entry(n, "a b c") for n in page_ids[start : start + 100]], removed=[])
    scoring = AnyOf((word("a", 0.7), word("b", 1.3), word("c", 2.9)))
    hits = engine.reader().best(word("a"), scoring, 50)
    assert [page_id for page_id, _ in hits] == sorted(page_ids)[:50]


def test_the_latest_come_first_and_then_the_lowest_ids(engine):
    low, high = 2**40, 2**62
    engine.replace([entry(high, crawled=7), entry(5, crawled=6), entry(low, crawled=7)])
    assert engine.reader().latest(EVERYTHING, 10) == [low, high, 5]
    assert engine.reader().latest(EVERYTHING, 1) == [low]


def test_counts_are_exact_when_values_are_many_and_spread_over_writes(engine):
    engine.replace(entry(n, site=f"s{n % 700}.org") for n in range(1400))
    engine.update([entry(2000 + n, site=f"s{n // 5}.org") for n in range(3500)[::-1]], [])
    engine.update([entry(9000 + n, site="s699.org", language="fr") for n in range(20)], [])
    total, values = engine.reader().count(EVERYTHING, [Field.SITE, Field.LANGUAGE])
    assert total == 4920
    assert values[Field.LANGUAGE] == {"en": 4900, "fr": 20}
    assert values[Field.SITE].pop("s699.org") == 27
    assert list(values[Field.SITE].values()) == [7] * (TOP_VALUES[Field.SITE] - 1)


def test_statistics_count_pages(engine):
    engine.replace([entry(1, "a a b"), entry(2, "a", language="fr"), entry(3, title="a")])
    reader = engine.reader()
    assert reader.languages() == {"en": 2, "fr": 1}
    assert reader.frequencies([(Field.WORDS, "a"), (Field.TITLE, "a"), (Field.URL, "a")]) == [
        2,
        1,
        0,
    ]


def test_an_update_replaces_and_removes_and_is_seen_at_once(engine):
    engine.replace([entry(2, "old"), entry(4, "old"), entry(6, "old")])
    assert found(engine, word("old")) == [2, 4, 6]
    engine.update([entry(2, "new"), entry(8, "new")], removed=[4, 99])
    assert (found(engine, word("old")), found(engine, word("new"))) == ([6], [2, 8])
    assert engine.reader().digests([2, 4, 6]) == {2: 1, 6: 3}


def test_the_old_index_answers_until_its_replacement_is_whole(engine):
    engine.replace([entry(1, "old")])
    old = engine.live_build()

    def entries():
        yield entry(2, "new")
        assert found(engine, EVERYTHING) == [1]
        yield entry(3, "new")

    engine.replace(entries())
    assert found(engine, EVERYTHING) == [2, 3]
    assert engine.live_build() not in (None, old)


def test_a_replacement_that_fails_leaves_the_old_index(engine):
    engine.replace([entry(1)])

    def entries():
        yield entry(2)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        engine.replace(entries())
    engine.update([entry(3)], removed=[])
    assert found(engine, EVERYTHING) == [1, 3]
