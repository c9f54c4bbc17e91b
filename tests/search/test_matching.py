"""Which pages each kind of query finds."""

from datetime import UTC, datetime

import pytest

from portal.corpus.models import Page, Reach, Standing
from portal.index.rebuilding import rebuild
from portal.search.retrieval import SCARCE
from tests.support.corpus import add_pages
from tests.support.searching import ask, filler, hosts, html, urls

pytestmark = pytest.mark.django_db


def add(language="en", **texts):
    add_pages(
        {
            f"http://{name}.org/": html(f"{text} {filler(name, 2)}", language=language)
            for name, text in texts.items()
        }
    )


def full(query):
    """The hosts of the pages that match all of the query."""
    results = ask(query, per_page=100).results
    return "".join(sorted(it.site.split(".")[0] for it in results if not it.missing_words))


def check(expected):
    assert {query: full(query) for query in expected} == expected


def test_an_empty_data_folder_has_no_results():
    results = ask("anything at all site:a.org related:a.org link:a.org")
    assert (results.total, results.pages, results.results) == (0, 1, [])


def test_accents_case_ligatures_and_apostrophes_do_not_matter():
    add("fr", a="L’œuvre de l’élève", b="Une oeuvre sans e\u0301le\u0300ve", c="Un élève seul")
    check(
        {
            "oeuvre eleve": "ab",
            "ŒUVRE ÉLÈVE": "ab",
            "l'élè*": "abc",
            "l'œuvre NEAR d'élève": "ab",
            "l'œuvre d’élève": "ab",
            "\"l'oeuvre de l'eleve\"": "a",
        }
    )


def test_inflections_match_in_the_language_of_each_page():
    add(a="She was running the studies", b="The mod is loaded")
    add("fr", c="Les chevaux sont mangés à la mode")
    add("de", d="Die Häuser sind alt")
    check({"run study": "a", "study's": "a", "cheval manger": "c", "haus": "d", "mode": "c"})


def test_names_with_signs_are_found_as_a_whole():
    add(
        a="Use C++ and os.path.join on 2/20/2015",
        b="Use C# and pg_dump by e-mail",
        c="Use C to join a path on any os, dump the pg by email, 2015 20 2",
    )
    check({"c++": "a", "C#": "b", "c": "c", "os.path.join": "a", "path.join": "a"})
    check({"pg_dump": "b", "2/20/2015": "a", "e-mail": "bc", "os.path.jo*": "a"})


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("https://zoo.example/Seal_(animal)?v=2#diet", "https://zoo.example/Seal_(animal)?v=2"),
        ("zoo.example/walrus", "https://zoo.example/walrus"),
        ("Zoo.example", "https://zoo.example/"),
    ],
)
def test_a_pasted_address_finds_its_page_before_those_that_cite_it(query, address):
    paths = ["", "walrus", "walrus/tusks", "Seal_(animal)?v=2"]
    add_pages({f"https://zoo.example/{path}": html(filler(f"p{len(path)}")) for path in paths})
    add(cites=f"See {query} " * 5, other="Nothing of the kind")
    found = urls(query)
    assert found[0] == address
    assert "http://cites.org/" in found
    assert "http://other.org/" not in found


def test_the_missing_part_of_a_japanese_query_is_named_whole():
    add("ja", a="東京の天気は晴れです")
    assert ask("東京のカタカナ walrus").results[0].missing_words == ["のカタカナ", "walrus"]


def test_chinese_and_japanese_are_found_by_their_words():
    add("ja", a="東京の天気は晴れです", b="京都の東に山がある")
    add("zh", c="我喜欢北京大学的图书馆")
    check({"東京": "a", "天気 東京": "a", "山": "b", "北京大学": "c", "京": "abc", '"大学的"': "c"})
    assert hosts("東京の明日の天気")[0] == "a"


def test_stop_words_are_skipped_unless_quoted_or_alone():
    add(a="To be or not to be, a walrus", b="Walrus tusks", c="Be not late to work or else")
    check({"the walrus": "ab", '"a walrus"': "a", "to be or not to be": "ac", '"to be"': "a"})
    check({"be site:c.org": "c", "walrus -a": "b"})


def test_a_stop_word_of_another_language_counts():
    add(a="Car insurance", b="Home insurance")
    add("fr", c="Il pleut sur la ville")
    check({"car insurance": "a", "car il pleut": "c"})


def test_operators_combine():
    add(a="red fox", b="red dog", c="blue foxes", d=f"red {filler('d', 10)} fox")
    check({"red -fox": "b", "dog OR blue": "bc", "(dog OR fox) red": "abd", '"blue fox"': ""})
    check(
        {"fo*": "acd", "red NEAR fox": "a", "fox NEAR/11 red": "ad", "-red": "c", "red !!": "abd"}
    )
    check({"!!": "", "": "", "red -(dog OR fox)": ""})


def test_words_can_be_sought_in_the_title_or_the_address():
    add_pages(
        {
            "http://a.org/": html(filler("a"), "Polar bears"),
            "http://b.org/polar/b%C3%A9ar.html": html(filler("b")),
            "http://c.org/": html(f"polar bear {filler('c')}"),
        }
    )
    check({"bear": "abc", "intitle:bear": "a", "inurl:bear": "b", 'intitle:"polar bears"': "a"})
    check({"inurl:c.org": "c", "bear -intitle:polar": "bc", "html": ""})


def test_site_takes_subdomains_ports_and_paths():
    addresses = [
        "http://a.org/",
        "https://www.a.org/Docs/x",
        "http://sub.a.org:8080/docs/y?z=1",
        "http://a.org/docsearch",
        "http://nota.org/docs/",
        "http://127.0.0.1:81/",
        "http://xn--caf-dma.org/",
    ]
    add_pages({address: html(filler(n)) for n, address in enumerate(addresses)})
    expected = {
        "a.org": [0, 1, 2, 3],
        "HTTPS://A.org/": [0, 1, 2, 3],
        "www.a.org": [0, 1, 3],
        "sub.a.org": [2],
        "a.org:8080": [2],
        "a.org:80": [0, 3],
        "a.org/docs/": [1, 2],
        "a.org/docs/y": [2],
        ".org": [0, 1, 2, 3, 4, 6],
        "127.0.0.1:81": [5],
        "127.0.0.1:82": [],
        "café.org": [6],
    }
    found = {site: sorted(map(addresses.index, urls(f"site:{site}"))) for site in expected}
    assert found == expected


def test_filters_on_type_language_and_date():
    eve, day = datetime(2026, 3, 3, 23, 59, 59, tzinfo=UTC), datetime(2026, 3, 4, tzinfo=UTC)
    add_pages({"http://a.org/": html("Le morse nage", language="fr")}, fetched_at=eve)
    plain = {"content-type": "text/plain"}
    add_pages({"http://b.org/x": "The Morse code"}, fetched_at=day, headers=plain)
    check({"morse filetype:txt": "b", "morse filetype:htm": "a", "morse lang:fr": "a"})
    check({"morse before:2026-03-04": "a", "morse after:2026-03-04": "b", "morse -lang:fr": "b"})


def test_link_finds_links_to_any_address_of_a_page():
    add_pages({"http://t.org/old": ""}, status=301, headers={"location": "http://t.org/"})
    add_pages(
        {
            "http://t.org/": html(f'<a href="/old">top</a> {filler("t")}'),
            "http://a.org/": html(f'<a href="http://t.org/">x</a> {filler("a")}'),
            "http://b.org/": html(f'<a rel=nofollow href="http://t.org/old">x</a> {filler("b")}'),
            "http://c.org/": html(f'<a href="http://u.org/">x</a> {filler("c")}'),
        }
    )
    check({"link:http://t.org/": "ab", "link:t.org/old": "ab", "link:u.org": "c", "link:v.org": ""})


def test_related_finds_pages_on_the_same_subject():
    add(
        a="The jaguar hunts capybara and caiman in the rainforest at night",
        b="Caiman and capybara fear the jaguar of the rainforest",
        c="The engine of this car runs on petrol",
        d="A rainforest has many a caiman",
    )
    assert hosts("related:a.org") == ["b", "d"]
    assert hosts("related:a.org -fear") == ["d"]
    assert hosts("related:unknown.org") == []


def test_a_short_query_needs_all_its_words_where_enough_pages_have_them():
    add(z="walrus alone", **{f"s{n}": "walrus tusk" for n in range(SCARCE)})
    results = ask("walrus tusk")
    assert (results.total, results.relaxed) == (SCARCE, False)


def test_scarce_results_are_followed_by_partial_ones_marked_with_what_they_lack():
    add(a=f"{filler('a', 300)} walrus {filler('aa')} tusk", b="tusk tusk tusk", c="seal")
    results = ask("the Walrus, tusk")
    assert [(it.site, it.missing_words) for it in results.results] == [
        ("a.org", []),
        ("b.org", ["Walrus"]),
    ]
    assert (results.total, results.relaxed) == (2, True)


def test_a_question_gets_its_best_answer_even_if_that_lacks_a_word():
    mentions = {
        f"s{n}": f"{filler(n, 90)} walrus {filler('x')} usually {filler('y')} eat" for n in range(6)
    }
    add(a="The walrus eats clams", **mentions, **{f"u{n}": "usually" for n in range(20)})
    best = ask("what does a walrus usually eat?").results[0]
    assert (best.site, best.missing_words) == ("a.org", ["usually"])


def test_phrases_exclusions_and_filters_are_never_relaxed():
    add(a="walrus on the ice", b="tusk of the ice", c="walrus seal")
    assert hosts('walrus tusk "on the ice"') == ["a"]
    assert sorted(hosts("walrus tusk -seal")) == ["a", "b"]
    assert hosts("walrus tusk site:b.org") == ["b"]
    assert hosts('"walrus tusk"') == hosts("walrus tusk lang:de") == []


def test_a_copy_of_another_sites_page_is_found_only_within_its_site():
    add(a="walrus", b="walrus")
    Page.objects.filter(domain="b.org").update(reach=Reach.OWN_SITE)
    rebuild()
    check({"walrus": "a", "walrus site:b.org": "b", "walrus -site:a.org": ""})


def test_a_ban_shows_before_the_index_hears_of_it():
    add(a="walrus", b="walrus")
    Page.objects.filter(domain="b.org").update(standing=Standing.BANNED)
    results = ask("walrus")
    assert ([it.site for it in results.results], results.total) == (["a.org"], 1)
