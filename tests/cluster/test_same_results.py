"""The two engines, given the same pages and asked the same."""

import random

import pytest

from portal.index import engines, rebuilding
from portal.index.embedded.engine import TantivyEngine
from portal.index.fields import Field
from portal.index.tree import AllOf, AnyOf, BestOf, Constant, Phrase, Prefix, Terms
from portal.operations.demo.server import demo_pages
from portal.search.request import Order, SearchRequest
from portal.search.service import search
from tests.support.corpus import add_pages
from tests.support.engines import entry

WORDS = ["a", "ab", "abc", "b", "ba", "c", "c++", "d", "é", "語"]
QUERIES = [
    "jaguar",
    "python snake",
    "voiture de sport",
    '"big cat" -lion',
    "jag* OR puma",
    "intitle:guitar",
    "jaguar NEAR cat",
    "where does the jaguar hunt at night",
    "puma lang:fr",
    "site:motors.localhost",
    "related:http://wildcats.localhost:8001/jaguar",
    "link:http://wildcats.localhost:8001/jaguar",
]


def random_text(dice, longest):
    return " ".join(dice.choices(WORDS, k=dice.randrange(longest)))


def random_query(dice, depth):
    def words(count):
        return tuple(dice.sample(WORDS, count))

    def parts(most):
        return tuple(random_query(dice, depth - 1) for _ in range(dice.randint(1, most)))

    weight = dice.uniform(0.1, 5)
    leaves = [
        lambda: Terms(dice.choice([Field.WORDS, Field.ANCHORS]), words(dice.randrange(3)), weight),
        lambda: Phrase(Field.WORDS, words(dice.randint(2, 3)), weight),
        lambda: Constant(Phrase(Field.WORDS, words(2), slop=dice.randint(1, 4)), weight),
        lambda: Constant(Prefix(Field.WORDS, *words(1), after=words(dice.randrange(2))), weight),
    ]
    branches = [
        lambda: AllOf(parts(2), without=parts(1) * dice.randrange(2)),
        lambda: AnyOf(parts(3), at_least=dice.randint(1, 2)),
        lambda: BestOf(parts(3)),
    ]
    return dice.choice(branches if depth else leaves)()


def test_any_tree_matches_the_same_pages_with_the_same_scores(opensearch, tmp_path):
    dice, embedded = random.Random(8), TantivyEngine(tmp_path)
    entries = [
        entry(
            page_id,
            [random_text(dice, dice.choice([6, 90])) for _ in range(2)],
            anchors=random_text(dice, 5) if page_id % 7 == 0 else "",  # most pages have none
        )
        for page_id in range(1, 80)
    ]
    queries = [random_query(dice, depth) for depth in (0, 1, 2) * 60]
    for engine in opensearch, embedded:
        engine.replace(entries)
    ours, theirs = (e.reader().scores(queries, range(1, 80)) for e in (opensearch, embedded))
    assert sum(map(bool, theirs)) > 100
    for query, scores, expected in zip(queries, ours, theirs, strict=True):
        assert scores == pytest.approx(expected, rel=1e-4), query


@pytest.mark.django_db
def test_searches_of_the_demo_web_give_the_same_pages_counts_and_folders(opensearch, settings):
    def outcomes():
        requests = [SearchRequest(query, order=order) for query in QUERIES for order in Order]
        return {
            (found.query, request.order): (
                [result.url for result in found.results],
                found.total,
                found.counts,
                [folder.label for folder in found.folders],
            )
            for request, found in zip(requests, map(search, requests), strict=True)
        }

    add_pages(demo_pages())
    on_opensearch = outcomes()
    settings.OPENSEARCH_URL = ""
    assert isinstance(engines.current(), TantivyEngine)
    rebuilding.rebuild()
    assert [asked for asked, (urls, *_) in on_opensearch.items() if not urls] == []
    assert on_opensearch == outcomes()
