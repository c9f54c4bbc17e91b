import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.spam import ARTICLE, BAIT, HIDDEN, STUFFED, examined, html

TOWNS = [
    "Paris", "Lyon", "Nantes", "Lille", "Brest", "Dijon", "Nancy", "Reims", "Tours", "Nice", "Metz",
    "Caen", "Pau", "Albi",
]  # fmt: skip
SHEDS = [f"garden sheds {town}" for town in TOWNS]
OTHER_PROSE = (
    "A sourdough starter needs flour and water every day, a warm corner of the kitchen and some "
    "patience, since the yeasts take about a week to crowd out everything else in the jar."
)


def links(texts, address="http://shop{}.example/"):
    return "".join(f'<li><a href="{address.format(n)}">{t}</a>' for n, t in enumerate(texts))


@pytest.mark.parametrize(
    ("place", "markup"),
    [
        ("text", html(f"<p>{', '.join(SHEDS)}")),
        ("text", html(f"<footer>{' | '.join(SHEDS).upper()}</footer>")),
        ("text", html("<br>".join(SHEDS))),
        ("text", html("<p>" + " garden sheds ".join(OTHER_PROSE.split()[::2]))),
        ("title", html(title=" - ".join(SHEDS[:5]))),
        ("description", html(head=f'<meta name=description content="{", ".join(SHEDS[:7])}">')),
        ("keywords", html(head=f'<meta name=keywords content="{",".join(SHEDS)}">')),
        ("alt", html(f'<img alt="{" ".join(SHEDS[:6])}">')),
    ],
    ids=lambda value: value[:11],
)
def test_stuffing_is_found_in_its_place_with_its_words(place, markup):
    (found,) = examined(markup).flags["keyword_stuffing"].facts["places"]
    assert found["place"] == place
    assert {word for word, _ in found["counts"][:2]} == {"garden", "sheds"}


def test_stuffed_words_are_counted_and_more_of_them_score_higher():
    mild, blatant = (examined(html(STUFFED * n)).flags["keyword_stuffing"] for n in (1, 10))
    assert mild.facts["places"][0]["counts"] == [["cheap", 15], ["flights", 15]]
    assert 0.5 <= mild.score < blatant.score <= 1


@pytest.mark.parametrize(
    "body",
    [
        "<p>We sell oak garden sheds. Our oak garden sheds are made by hand. If you want oak "
        "garden sheds, ask our oak garden sheds team about oak garden sheds.",
        "<p>" + "cheap viagra $1.99 (best price!) " * 20,
        "<br>".join(["casino"] * 40),
    ],
    ids=["sentences", "symbols", "one word"],
)
def test_stuffing_is_found_whatever_stands_between_the_keywords(body):
    assert "keyword_stuffing" in examined(html(body)).flags


def test_french_phrases_are_found_across_their_little_words():
    markup = html("<p>" + ", ".join(f"Robe de mariée {town}" for town in TOWNS))
    assert "keyword_stuffing" in examined(markup).flags


@pytest.mark.parametrize(
    "body",
    [
        f'<p style="color:white">{OTHER_PROSE}</p>',
        f"<p hidden>{OTHER_PROSE}</p>",
        '<p style="font-size:1px">buy viagra here</p>',
        '<p hidden><a href="http://sheds.example/">wooden huts</a></p>',
        HIDDEN,
        f'<p class="sr-only" style="position:absolute;left:-9999px">{BAIT}</p>',
        f'<ul class="menu" hidden>{links(["cheap viagra", "online casino"])}</ul>',
    ],
)
def test_hidden_bait_is_flagged(body):
    assert list(examined(html(body)).flags) == ["hidden_text"]


def test_hidden_text_is_revealed_with_its_technique_and_links():
    body = f'<p style="opacity:0">{BAIT} <a href="//pills.example">here</a></p>'
    assert examined(html(body)).flags["hidden_text"].facts["passages"] == [
        {"text": f"{BAIT} here", "technique": "transparent", "links": ["http://pills.example/"]}
    ]


@pytest.mark.parametrize(
    "head",
    [
        '<meta http-equiv=refresh content="0;url=http://casino.example/">',
        "<script>location.replace('http://casino.example/')</script>",
    ],
)
def test_a_page_with_text_that_sends_everyone_elsewhere_is_a_doorway(head):
    evidence = examined(html(head=head)).flags["doorway_redirect"]
    assert evidence.facts["target"] == "http://casino.example/"


@pytest.mark.parametrize(
    "items",
    [
        links(["cheap loans", "casino bonus", "hotel deals"] * 4),
        links(["vols pas chers", "rachat de crédit", "comparateur"] * 4),
        links(TOWNS, "http://shop{}.example/?aff_id=7"),
    ],
    ids=["english", "french", "affiliate"],
)
def test_a_page_of_commercial_links_is_a_fake_portal(items):
    assert examined(html(items)).flags["fake_portal"].facts["commercial"] >= 12


HONEST = {
    "table of contents": html(links(SHEDS, "/sheds/{}")),
    "code": html("<pre>" + "print(garden.sheds[garden.sheds_count])\n" * 40),
    "table": html("<table>" + "<tr><td>Heron<td>Yes<td>Yes<td>No" * 40),
    "gallery": html("".join(f'<img alt="Grey heron near {town} at dawn">' for town in TOWNS)),
    "products": html("".join(f"<h3>{t} mug</h3><p>Free shipping<p>Add to cart" for t in TOWNS)),
    "title with its site's name": html(title="Grey herons | Grey Heron Society"),
    "read more": html(f"<p hidden>{' '.join(reversed(ARTICLE.split()))}</p>"),
    "message": html("<p hidden>Thank you for signing up. Please check your email to confirm.</p>"),
    "data": html('<p hidden>{"section": "birds", "tags": "heron egret stork crane ibis"}</p>'),
    "unnamed menu": html(f"<ul hidden>{links(SHEDS, '/sheds/{}')}</ul>"),
    "hidden link that is also open": html(
        '<a href="//a.example/">Source</a><p hidden><a href="//a.example/x">the printed source</a>'
    ),
    "insurer's menu": html(
        f"<ul class=menu hidden>{links([f'{town} insurance loans' for town in TOWNS[:5]], '/{}')}"
    ),
    "list of links": html(links(f"Birds of {town}" for town in TOWNS)),
    "shop's own links": html(links((f"Hotel deals in {t}" for t in TOWNS), "/hotels?town={}")),
    "advertisements around an article": html(links(["hotel deals"] * 9), text=ARTICLE * 8),
    "site that moved": html(
        head='<meta http-equiv=refresh content="0;url=http://new.example/">',
        text="This site has moved. You will be taken to its new address in a moment.",
    ),
    "redirect within a domain": html(
        head='<meta http-equiv=refresh content="0;url=http://www.birds.example/">'
    ),
    "slow refresh": html(head='<meta http-equiv=refresh content="60;url=http://new.example/">'),
}


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_page_is_not_flagged(name):
    assert examined(HONEST[name]).flags == {}


PIECES = [
    "cheap ",
    "casino ",
    "é ",
    ", ",
    "<br>",
    "<p>",
    "<p hidden>",
    "<a href=//b.example>",
    "字",
]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.integers(1, 30)), max_size=12))
def test_evidence_survives_being_stored_and_sent_between_processes(runs):
    body = "".join(piece * count for piece, count in runs)
    examination = examined(html(body, title=body))
    assert pickle.loads(pickle.dumps(examination)) == examination
    for score, facts, marks in examination.flags.values():
        assert 0.5 <= score <= 1
        assert marks
        assert json.loads(json.dumps(facts)) == facts
        assert "\\u0000" not in json.dumps(facts)
