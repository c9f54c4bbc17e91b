import pytest

from portal.extraction.documents import extract
from portal.pipeline import studies

ONE, OTHER = "http://a.localhost/en/page", "http://b.localhost/fr/page"
HTML = {"content-type": "text/html"}
BODY = """<meta charset="utf-8"><title>Café</title><link rel="canonical" href="main">
<link rel="stylesheet" href="site.css"><p>See <a href="next">the next page</a>, or
<a href="http://a.localhost/en/page">the original</a>.
<p class="offer">cheap pills and <a href="shop">casino bonus</a> here""".encode()


@pytest.fixture
def recent():
    return studies.RecentStudies()


def test_one_body_is_studied_once_and_each_address_gets_its_own_links(recent):
    study = recent.of(ONE, BODY, HTML, {})
    assert recent.of(OTHER, BODY, HTML | {"etag": "other"}, {}) is study
    one, other = study.draft.at(ONE, HTML), study.draft.at(OTHER, HTML)
    assert one.canonical == "http://a.localhost/en/main"
    assert other.canonical == "http://b.localhost/fr/main"
    assert [link.url for link in one.links] == [
        "http://a.localhost/en/next",
        "http://a.localhost/en/shop",
    ]
    assert [link.url for link in other.links] == [
        "http://b.localhost/fr/next",
        ONE,
        "http://b.localhost/fr/shop",
    ]


def test_a_canonical_in_a_header_stays_with_its_response(recent):
    headers = HTML | {"link": "<main>; rel=canonical"}
    first = recent.of(ONE, b"<p>Text", headers, {}).draft.at(ONE, headers)
    second = recent.of(OTHER, b"<p>Text", HTML, {}).draft.at(OTHER, HTML)
    assert (first.canonical, second.canonical) == ("http://a.localhost/en/main", None)


@pytest.mark.parametrize(
    "header",
    [
        {"content-type": "text/html; charset=latin-1"},
        {"content-language": "de"},
        {"x-robots-tag": "noindex"},
    ],
)
def test_other_headers_give_their_own_result(recent, header):
    usual = recent.of(ONE, BODY, HTML, {}).draft.at(ONE, HTML)
    headers = HTML | header
    document = recent.of(ONE, BODY, headers, {}).draft.at(ONE, headers)
    assert document == extract(ONE, BODY, headers) != usual


def test_other_style_sheets_give_their_own_hidden_text(recent):
    def hidden_links(url, sheets):
        document = recent.of(url, BODY, HTML, sheets).draft.at(url, HTML)
        return [passage.links for passage in document.hidden]

    sheets = {"http://a.localhost/en/site.css": ".offer { display: none }"}
    assert hidden_links(ONE, {}) == []
    assert hidden_links(ONE, sheets) == [("http://a.localhost/en/shop",)]
    assert hidden_links(OTHER, sheets) == []


@pytest.mark.parametrize(("limit", "value"), [("MOST_STUDIES", 2), ("MOST_BODY_BYTES", 10)])
def test_the_study_longest_unused_makes_room(recent, monkeypatch, limit, value):
    monkeypatch.setattr(studies, limit, value)
    a, b, _, _ = (recent.of(ONE, body, HTML, {}) for body in (b"<p>a", b"<p>b", b"<p>a", b"<p>c"))
    assert recent.of(ONE, b"<p>a", HTML, {}) is a
    assert recent.of(ONE, b"<p>b", HTML, {}) is not b
