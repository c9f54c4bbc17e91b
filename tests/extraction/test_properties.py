import re
from contextlib import suppress
from html import escape

from hypothesis import given
from hypothesis import strategies as st

from portal.extraction.document import UnreadableError
from portal.extraction.documents import extract
from portal.extraction.listings import read_listing
from portal.net.urls import normalise

URL = "https://example.org/a/b?c"
HTML = {"content-type": "text/html; charset=utf-8"}

words = st.text("abcdéжω", min_size=1, max_size=9)
passages = st.builds(lambda word, count: f" {word} " * count, words, st.sampled_from([1, 3, 90]))
tags = st.sampled_from(["div", "p", "nav", "main", "aside", "h1", "li", "b", "a href=x", "pre"])
classes = st.sampled_from(["", "sidebar", "comments", "toc", "content"])
trees = st.recursive(
    passages,
    lambda inner: st.builds(
        lambda tag, name, children: f'<{tag} class="{name}">{"".join(children)}</{tag.split()[0]}>',
        tags,
        classes,
        st.lists(inner, max_size=5),
    ),
    max_leaves=30,
)
FRAGMENTS = ["<a href='", "'>", "</a>", "<title>", "</title>", "<p>", "<b>", "<table>", "<h1>"]
FRAGMENTS += ["&#0;", "&#xD800;", "&#1;", "\0", "<img alt='", "<base href='", "<svg>", "//", "%"]
FRAGMENTS += ["<meta http-equiv=refresh content='0;", "<urlset>", "<url>", "<loc>", "</url>"]
soups = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=6), max_size=30).map("".join)


@given(trees)
def test_every_word_is_in_the_text_or_the_margins_once(markup):
    page = extract(URL, markup.encode(), HTML)
    written = re.sub("<[^>]*>", "", markup).split()
    assert sorted(f"{page.text} {page.margins}".split()) == sorted(written)
    assert bool(page.text) == bool(written)


@given(soups)
def test_any_markup_gives_storable_text_and_normal_urls(markup):
    page = extract(URL, f"<html>{markup}".encode(), HTML)
    texts = [page.title, page.text, page.margins, *page.headings, *page.emphasis, *page.alt_texts]
    assert b"\0" not in " ".join([*texts, *(link.text for link in page.links)]).encode()
    assert all(normalise(link.url) == link.url for link in page.links)


@given(st.text("ab/.?#:%\\ ;=", min_size=1, max_size=8))
def test_a_link_leads_where_the_url_standard_says(reference):
    page = extract(URL, f'<a href="{escape(reference)}">x</a>'.encode(), HTML)
    assert {link.url for link in page.links} == {normalise(reference, URL)} - {None, URL}


@given(
    st.sampled_from([b"", b"%PDF-1.4", b"PK\x03\x04", b"\x1f\x8b", b"\xff\xfe", b"<rss>", b"{"]),
    st.binary(max_size=200) | soups.map(str.encode),
    st.sampled_from(["", "text/html", "text/plain; charset=utf-16", "text/html; charset=idna"]),
)
def test_any_bytes_are_read_or_refused_with_a_cause(start, rest, content_type):
    headers = {"content-type": content_type}
    with suppress(UnreadableError):
        assert b"\0" not in extract(URL, start + rest, headers).text.encode()
    with suppress(UnreadableError):
        pages = read_listing(URL, start + rest, headers).pages
        assert all(normalise(entry.url) == entry.url for entry in pages)
