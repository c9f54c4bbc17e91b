"""Each factor, on two pages that differ in that alone."""

import pytest

from portal.corpus.models import Page, Standing
from portal.net.urls import id_of
from portal.popularity import audience
from portal.search.explanation import LABELS, explain
from portal.search.request import SearchRequest
from tests.support.corpus import add_pages
from tests.support.searching import ask, filler, hosts, html

pytestmark = pytest.mark.django_db

# A tie goes to the lower id, which is the plain page's: the other has to earn its place.
PLAIN, BETTER = sorted(["http://p.org/page", "http://q.org/page"], key=id_of)
PAD = "{pad}"  # stands for sixty words that are the page's own


def add_two(better, plain, others=None):
    pages = {BETTER: better, PLAIN: plain} | (others or {})
    add_pages(
        {url: page.replace(PAD, filler(n, 60)) for n, (url, page) in enumerate(pages.items())}
    )


def points(query, url, **options):
    explanation = explain(SearchRequest(query, **options), id_of(url))
    return {share.factor: share.points for share in explanation.shares}


def assert_wins_by(factor, query="walrus", better=BETTER, plain=PLAIN, **options):
    found = [it.url for it in ask(query, **options).results]
    assert found.index(better) < found.index(plain)
    first, second = points(query, better, **options), points(query, plain, **options)
    assert first.get(factor, 0) > second.get(factor, 0)


def test_equal_pages_are_in_the_order_of_their_ids():
    add_two(html(f"walrus {PAD}"), html(f"walrus {PAD}"))
    assert [it.url for it in ask("walrus").results] == [PLAIN, BETTER]


@pytest.mark.parametrize(
    ("factor", "query", "better", "plain"),
    [
        ("title", "walrus", html(f"{PAD} seal", "Old walrus"), html(f"{PAD} walrus", "Old seal")),
        ("lead", "walrus", html(f"walrus {PAD}"), html(f"{PAD} walrus")),
        ("text", "walrus", html(f"{PAD} walrus walrus"), html(f"{PAD} walrus seal")),
        ("text", "walrus", html(f"{PAD} walrus"), html(f"{PAD} walrus {PAD}")),
        ("emphasis", "walrus", html(f"{PAD} <h2>walrus</h2>"), html(f"{PAD} <p>walrus")),
        ("emphasis", "walrus", html(f"{PAD} <b>walrus</b>"), html(f"{PAD} walrus")),
        ("exact", "tusks", html(f"{PAD} tusks"), html(f"{PAD} tusk")),
        ("phrase", "tusk of walrus", html(f"{PAD} tusk of walrus"), html(f"{PAD} tusk in walrus")),
        (
            "proximity",
            "walrus tusk",
            html(f"{PAD} {PAD} tusk old walrus"),
            html(f"{PAD} tusk {PAD} old walrus"),
        ),
        ("name", "walrus", html(PAD, "Walrus – Old Zoo"), html(PAD, "Walrus Old – Zoo")),
        ("text", "walrus", html(f"{PAD} walrus"), html(PAD, around="<nav>walrus</nav>")),
    ],
    ids=[
        "title",
        "start",
        "density",
        "length",
        "heading",
        "bold",
        "exact",
        "phrase",
        "near",
        "name",
        "margins",
    ],
)
def test_the_text_of_a_page_lifts_it(factor, query, better, plain):
    add_two(better, plain)
    assert_wins_by(factor, query)


def test_a_rare_word_counts_for_more_than_a_common_one():
    seals = {f"http://s{n}.org/": html(f"{PAD} seal") for n in range(3)}
    add_two(html(f"{PAD} walrus"), html(f"{PAD} seal"), seals)
    assert_wins_by("text", "walrus OR seal")


def test_a_word_in_the_address_lifts_a_page():
    better, plain = "http://a.org/walrus/x", "http://b.org/seal/x"
    add_pages({better: html(f"{filler(1, 60)} seal"), plain: html(f"{filler(2, 60)} walrus")})
    assert points("walrus", better)["text"] == pytest.approx(points("walrus", plain)["text"])
    assert points("walrus", better)["url"] > 0
    assert "url" not in points("walrus", plain)


def club(seed):
    return html(f'{filler(seed)} <a href="/join">Join</a>', "Walrus Club")


def test_the_home_page_comes_first_for_the_name_of_its_site():
    home, inner = "http://a.org/", "http://a.org/inner"
    add_pages({home: club(1), inner: club(2)})
    assert_wins_by("home", "walrus club", home, inner)


def test_the_page_that_a_sites_root_leads_to_is_its_home_page():
    home, inner = "http://a.org/en/", "http://a.org/inner"
    add_pages({"http://a.org/": ""}, status=302, headers={"location": home})
    add_pages({home: club(1), inner: club(2)})
    assert_wins_by("home", "walrus club", home, inner)


def test_meta_keywords_count_for_nothing():
    keywords = '<meta name="keywords" content="walrus, tusk">'
    add_two(html(f"{PAD} walrus", head=keywords), html(f"{PAD} walrus"))
    assert points("walrus", BETTER) == points("walrus", PLAIN)
    assert hosts("tusk") == []


def linking(target, text):
    return html(f'{PAD} <a href="{target}">{text}</a>')


def test_anchor_text_counts_for_the_page_that_it_points_to():
    page = html(f"{PAD} walrus")
    add_two(
        page,
        page,
        {
            "http://c.org/": linking(BETTER, "walrus tusk"),
            "http://d.org/": linking(PLAIN, "seal pup"),
        },
    )
    assert_wins_by("anchors")
    assert BETTER in [it.url for it in ask("tusk").results]


def test_one_sites_menu_counts_for_less_than_two_sites_links():
    menu = {f"http://c.org/{n}": linking(PLAIN, "walrus") for n in range(40)}
    cited = {f"http://{name}.org/": linking(BETTER, "walrus") for name in "de"}
    add_two(html(PAD), html(PAD), menu | cited)
    assert points("walrus", BETTER)["anchors"] > points("walrus", PLAIN)["anchors"]


def test_popularity_lifts_a_page_among_equals_without_indexing_it_again():
    add_two(html(f"{PAD} walrus"), html(f"{PAD} walrus"))
    Page.objects.filter(address=BETTER).update(popularity=0.2)
    assert_wins_by("popularity")


def test_popularity_does_not_lift_a_passing_mention_over_a_page_on_the_subject():
    add_two(html(f"walrus {PAD}", "The old walrus"), html(f"{PAD} walrus", "Copyright"))
    Page.objects.filter(address=PLAIN).update(popularity=1)
    assert_wins_by("title")


@pytest.mark.parametrize("boosts", [{id_of(BETTER): 0.2}, {id_of(PLAIN): -0.2}])
def test_the_audience_moves_a_page(boosts, monkeypatch):
    add_two(html(f"{PAD} walrus"), html(f"{PAD} walrus"))
    monkeypatch.setattr(audience, "boosts", lambda _query: boosts)
    assert_wins_by("audience")


def test_the_language_of_the_interface_decides_between_translations():
    add_two(html(f"{PAD} gimp", "X", language="fr"), html(f"{PAD} gimp", "X"))
    assert_wins_by("language", "gimp", language="fr")


def test_a_flagged_page_sinks_below_weaker_ones_and_says_so():
    add_two(html(f"{PAD} walrus"), html(f"walrus walrus {PAD}", "Walrus"))
    Page.objects.filter(address=PLAIN).update(standing=Standing.FLAGGED)
    assert_wins_by("flagged")
    assert [it.flagged for it in ask("walrus").results] == [False, True]


def test_one_site_does_not_fill_the_first_page_even_with_more_pages_than_are_reranked():
    big = {
        f"http://www{n % 3}.big.org/{n}": html(f"walrus walrus {filler(n, 8)}") for n in range(230)
    }
    add_pages(big | {f"http://{name}.org/": html(f"walrus {filler(name, 9)}") for name in "abc"})
    results = ask("walrus").results
    assert {it.domain for it in results} == {"big.org", "a.org", "b.org", "c.org"}
    assert [it.position for it in results if it.more_from_site] == [2]
    assert not any(it.more_from_site for it in ask("walrus site:big.org").results)
    assert points("walrus", results[-1].url)["crowding"] < 0
    assert points("walrus", ask("walrus", page=23).results[0].url)["text"] > 0


def test_a_poor_answer_from_elsewhere_does_not_pass_a_sites_good_ones():
    good = {f"http://a.org/{n}": html(f"walrus {filler(n)}", "Walrus") for n in range(12)}
    add_pages(good | {"http://b.org/": html(f"{filler('b', 300)} walrus")})
    assert hosts("walrus") == ["a"] * 10


@pytest.mark.parametrize("query", ["old walrus", "wal*", '"the old" OR seal', "site:org"])
def test_explanations_add_up_to_the_scores_that_ordered_the_results(query):
    add_pages(
        {
            f"http://s{n % 2}.org/{n}": html(f"{'the old walrus ' * n} {filler(n)}", f"Walrus {n}")
            for n in range(1, 8)
        }
    )
    Page.objects.filter(domain="s0.org").update(popularity=0.4)
    explanations = [explain(SearchRequest(query), it.page_id) for it in ask(query).results]
    scores = [explanation.score for explanation in explanations]
    assert len(scores) == 7
    assert scores == sorted(scores, reverse=True)
    for it in explanations:
        assert sum(share.points for share in it.shares) == pytest.approx(it.score, abs=2e-4)
        assert sum(share.share for share in it.shares if share.points > 0) == pytest.approx(1)
        assert {share.factor for share in it.shares} <= LABELS.keys()


@pytest.mark.parametrize("page_id", [id_of(PLAIN), 1, -1, 2**70])
def test_a_page_that_is_not_found_has_no_explanation(page_id):
    add_two(html(f"{PAD} walrus"), html(PAD))
    assert explain(SearchRequest("walrus"), page_id) is None
