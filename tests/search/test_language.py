from datetime import date

import pytest
from hypothesis import given, settings

from portal.search.language import QueryTooLongError, parse, write
from portal.search.syntax import (
    After,
    And,
    Before,
    Filetype,
    Language,
    LinksTo,
    Near,
    Not,
    Or,
    Phrase,
    Prefix,
    Related,
    Site,
    Within,
    Word,
)
from tests.support.queries import queries

a, b, c = Word("a"), Word("b"), Word("c")


def words(text):
    return And(tuple(map(Word, text.split())))


@pytest.mark.parametrize(
    ("query", "tree"),
    [
        ("", And(())),
        ("\ufeffa\u00a0 b\0", And((a, b))),
        ("a AND b", And((a, b))),
        ('"a b"', Phrase("a b")),
        ("“a b”", Phrase("a b")),
        ("„a b“", Phrase("a b")),
        ("«\u202fa “b” c\u202f»", Phrase("a b c")),
        ('"a OR -b site:c"', Phrase("a OR -b site:c")),
        ('a -b -"b c"', And((a, Not(b), Not(Phrase("b c"))))),
        ("a –b", And((a, Not(b)))),
        ("a b OR c", And((a, Or((b, c))))),
        ("(a b) OR c", Or((And((a, b)), c))),
        ("a -(b OR c)", And((a, Not(Or((b, c)))))),
        ("a (b c)", And((a, b, c))),
        ("-(-a)", a),
        ("conf*", Prefix("conf")),
        ("a NEAR b NEAR c", Near(("a", "b", "c"))),
        ("a NEAR/2 b NEAR/999 c", And((Near(("a", "b"), 2), Near(("b", "c"), 100)))),
        ("a NEAR b OR c", Or((Near(("a", "b")), c))),
        ("intitle:a b", And((Within("title", a), b))),
        ('InTitle: "a b"', Within("title", Phrase("a b"))),
        ("-inurl:(a OR b)", Not(Within("url", Or((a, b))))),
        ("Site:https://Example.org:8080/docs/", Site("https://Example.org:8080/docs/")),
        ("site: example.org", Site("example.org")),
        ("(site:a.org OR site:b.org)", Or((Site("a.org"), Site("b.org")))),
        ("(link:a.org/Java_(island))", LinksTo("a.org/Java_(island)")),
        ("related:a.org/?x=1", Related("a.org/?x=1")),
        ("filetype:.PDF lang:fr-CA", And((Filetype("pdf"), Language("fr")))),
        ("after:2026 before:2026-03", And((After(date(2026, 1, 1)), Before(date(2026, 3, 1))))),
        ('after:"1er mars 2026"', After(date(2026, 3, 1))),
    ],
)
def test_operators_mean_what_the_help_says(query, tree):
    assert parse(query) == tree


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("C++ C# os.path.join l'œuvre 2/20/2015", None),
        ("git --force e-mail", None),
        ("a or b near c NOT NULL", None),
        ("std::vector https://example.org/", None),
        ("before:soon after:03/04/2026 lang:klingon", None),
        ('"a b', "a b"),
        ('5" and 3" disks', "5 and 3 disks"),
        ("((a) b", "a b"),
        ("a) print() - ? *", "a print"),
        ("poly(A)-binding", "poly A binding"),
        ("a OR: b lang:fr" + "_a" * 400 + "!", None),
        ("OR a NEAR", "or a near"),
        ("a site: intitle:", "a site intitle"),
    ],
)
def test_what_does_not_parse_is_searched_as_words(query, meant):
    assert parse(query) == words(meant or query)


def test_near_beside_a_group_asks_for_both_sides():
    assert parse("a NEAR (b OR c)") == And((a, Or((b, c))))


def test_a_query_at_the_limits_is_taken():
    assert parse("a" * 1000) == Word("a" * 1000)
    assert parse(" OR ".join("a" * 64)) == Or((a,) * 64)


@pytest.mark.parametrize(
    ("query", "limit"),
    [("a" * 1001, "1000 characters"), ("a " * 65, "64 words"), (f'"{"a " * 65}"', "64 words")],
)
def test_a_query_past_a_limit_is_told_which(query, limit):
    with pytest.raises(QueryTooLongError, match=limit):
        parse(query)


def depth(node):
    parts = [node.part] if hasattr(node, "part") else getattr(node, "parts", [])
    return 1 + max(map(depth, parts), default=0)


@pytest.mark.parametrize(
    "query",
    [
        "(" * 499 + "a" + ")" * 499,
        "(" * 999 + "a",
        "-intitle:" * 110 + "a",
        "-(a " * 60 + ")" * 60,
    ],
)
def test_no_nesting_makes_a_deep_tree(query):
    assert depth(parse(query)) < 16


@settings(max_examples=500)
@given(queries)
def test_any_text_parses_and_is_written_back_to_the_same_tree(query):
    tree = parse(query)
    assert parse(write(tree)) == tree
