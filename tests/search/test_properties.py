"""Seeded properties of the whole search."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.corpus import changes
from portal.index.updating import catch_up
from portal.search import language, syntax
from portal.search.request import Facet, Order, Refinement
from tests.support.queries import queries
from tests.support.rows import save_page
from tests.support.searching import ask

pytestmark = pytest.mark.django_db

WORDS = ["cat", "cap", "dog", "dot", "elk", "fox", "gnu", "hen"]
HOSTS = ["a.org", "b.org", "x.a.org"]


@pytest.fixture
def pages():
    """Address, title and text, written in three commits."""
    chance = random.Random(4)
    made = []
    for n in range(90):
        title, text = (chance.choices(WORDS, k=chance.randint(1, most)) for most in (2, 7))
        made.append((f"http://{chance.choice(HOSTS)}/{n}", title, text))
        changes.note([save_page(made[-1][0], " ".join(title), " ".join(text)).pk])
        if n % 30 == 29:
            catch_up(everything=True)
    return made


def matches(node, address, *passages):
    """The naive scan."""
    match node:
        case syntax.Word(text) | syntax.Phrase(text):
            return any(f" {text} " in f" {' '.join(words)} " for words in passages)
        case syntax.Prefix(text):
            return any(word.startswith(text) for words in passages for word in words)
        case syntax.Near((one, other), distance):
            words = [word for passage in passages for word in [*passage, ""]]
            return any(
                {words[i], words[j]} == {one, other}
                for i in range(len(words))
                for j in range(i + 1, min(len(words), i + distance + 1))
            )
        case syntax.And(parts):
            return all(matches(part, address, *passages) for part in parts)
        case syntax.Or(parts):
            return any(matches(part, address, *passages) for part in parts)
        case syntax.Not(part):
            return not matches(part, address, *passages)
        case syntax.Within(_, part):
            return matches(part, address, passages[0])
        case syntax.Site(host):
            return f".{address.split('/')[2]}".endswith(f".{host}")


words = st.sampled_from([*WORDS, "yak"])
textual = st.one_of(
    st.builds(syntax.Word, words),
    st.builds(syntax.Phrase, st.lists(words, min_size=2, max_size=3).map(" ".join)),
    st.builds(syntax.Prefix, st.sampled_from(["ca", "do", "el", "zz"])),
)
pairs = st.lists(words, min_size=2, max_size=2, unique=True).map(tuple)
trees = st.recursive(
    textual
    | st.builds(syntax.Near, pairs, st.integers(1, 4))
    | st.builds(syntax.Within, st.just("title"), textual)
    | st.builds(syntax.Site, st.sampled_from(HOSTS)),
    lambda parts: (
        st.builds(syntax.And, st.lists(parts, min_size=2, max_size=3).map(tuple))
        | st.builds(syntax.Or, st.lists(parts, min_size=2, max_size=3).map(tuple))
        | st.builds(syntax.Not, parts)
    ),
    max_leaves=6,
)


def test_boolean_queries_match_what_a_naive_scan_matches(pages):
    @settings(max_examples=250)
    @given(trees)
    def check(tree):
        query = language.write(tree)
        expected = {page[0] for page in pages if matches(language.parse(query), *page)}
        results = ask(query, per_page=100)
        assert {it.url for it in results.results if not it.missing_words} == expected
        assert results.total == len(results.results)

    check()


@pytest.mark.usefixtures("pages")
def test_no_string_makes_a_search_fail():
    anything = st.text(st.characters(), max_size=8)

    @settings(max_examples=300)
    @given(
        query=queries,
        page=st.integers(),
        order=st.sampled_from(Order),
        folder=anything,
        refinements=st.lists(
            st.builds(Refinement, st.sampled_from(Facet), anything, st.booleans()), max_size=2
        ),
    )
    def check(query, refinements, **options):
        with suppress(language.QueryTooLongError):
            results = ask(query, refinements=tuple(refinements), **options)
            assert 1 <= results.page <= results.pages
            assert bool(results.results) == bool(results.total)

    check()
