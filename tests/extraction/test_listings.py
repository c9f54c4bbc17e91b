import gzip
from datetime import UTC, datetime

import pytest

from portal.extraction import limits
from portal.extraction.dates import parse_date
from portal.extraction.document import Entry, Listing, UnreadableError
from portal.extraction.listings import read_listing

PAGE = "https://example.org/a?x=1&y=2"
ESCAPED = PAGE.replace("&", "&amp;")
DAY = datetime(2024, 3, 5, tzinfo=UTC)
ENTRY = f"<url><loc>\n {ESCAPED} </loc><lastmod>2024-03-05</lastmod></url>"
SITEMAP = f'<?xml version="1.0"?><urlset xmlns="http://example.org/odd">{ENTRY}</urlset>'


def read(body):
    body = body.encode() if isinstance(body, str) else body
    return read_listing("https://example.org/listing", body, {})


@pytest.mark.parametrize(
    "body",
    [
        SITEMAP,
        f"\ufeff\n  {SITEMAP}",
        SITEMAP.encode("utf-16"),
        gzip.compress(SITEMAP.encode(), mtime=0),
        SITEMAP.replace("&amp;", "&"),
        SITEMAP.replace(ESCAPED, f"<![CDATA[{PAGE}]]>"),
        SITEMAP.replace("<loc>", "<i:image><i:loc>/a.png</i:loc></i:image><loc>"),
        SITEMAP.replace("<url>", "<url><loc>ftp://x/</loc></url><url/><url>"),
        SITEMAP.replace("</urlset>", "<url><loc>https://example.org/cut-sh"),
        f"<s:urlset xmlns:s='x'>{ENTRY.replace('<l', '<s:l').replace('</l', '</s:l')}</s:urlset>",
        f"<rss><channel><link>/</link><item><title>a&nbsp;b</title><link>{ESCAPED}</link>"
        "<pubDate>Tue, 05 Mar 2024 01:00:00 +0100</pubDate></item></channel></rss>",
        f"<rss><item><title>a\v<b>b</title><guid>{ESCAPED}</guid>"
        "<dc:date>2024-03-05</dc:date></item></rss>",
        '<feed><entry><link rel="edit" href="/e"/><link href="a?x=1&amp;y=2"/>'
        "<published>2020-01-01</published><updated>2024-03-05T00:00:00Z</updated></entry></feed>",
        f'{{"items": [3, {{"url": "{PAGE}", "date_published": "2024-03-05T00:00:00Z"}}]}}',
    ],
)
def test_a_listing_is_read_in_the_forms_that_sites_write(body):
    assert read(body) == Listing([Entry(PAGE, DAY)])


def test_an_index_lists_sitemaps():
    entries = "<sitemap><loc>/a.xml</loc></sitemap><sitemap> /b.xml </sitemap>"
    assert read(f"<sitemapindex>{entries}</sitemapindex>") == Listing(
        sitemaps=[Entry("https://example.org/a.xml"), Entry("https://example.org/b.xml")]
    )


def test_a_text_sitemap_has_an_address_on_each_line():
    listing = read(f"\ufeff{PAGE}\r\n\r\nnot an address\r https://example.org/b \n{PAGE}")
    assert listing.pages == [Entry(PAGE), Entry("https://example.org/b")]


def test_entities_are_neither_expanded_nor_fetched(tmp_path):
    (tmp_path / "private").write_text("secret")
    doctype = (
        f'<!DOCTYPE urlset [<!ENTITY a "aaaa"><!ENTITY b SYSTEM "file://{tmp_path}/private">]>'
    )
    listing = read(f"{doctype}<urlset><url><loc>/&a;&b;</loc></url></urlset>")
    assert listing.pages == [Entry("https://example.org/&a;&b;")]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("<html><p>Not found", "unsupported"),
        ("Not found", "unsupported"),
        ('{"items": [', "damaged"),
        ("<urlset>" + "<a>" * 3000, "too_deep"),
        (gzip.compress(b" " * 20_001, mtime=0), "too_large"),
        ("".join(f"https://example.org/{n}\n" for n in range(11)), "too_many_links"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_refused_with_its_cause(body, cause, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SITEMAP_BYTES", 20_000)
    monkeypatch.setattr(limits, "MAX_LINKS", 10)
    with pytest.raises(UnreadableError) as caught:
        read(body)
    assert caught.value.cause == cause


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2024", datetime(2024, 1, 1, tzinfo=UTC)),
        ("2024-03", datetime(2024, 3, 1, tzinfo=UTC)),
        ("2024/3/5", DAY),
        ("20240305", DAY),
        ("2024-03-05+01:00", DAY),
        ("2024-03-05T01:00+01:00", DAY),
        ("2024-03-05t00:00:00.000z", DAY),
        ("2024-03-05 1:00:00 +0100", DAY),
        ("2024-03-05 00:00:00 UTC", DAY),
        ("Mon, 04 Mar 2024 19:00:00 EST", DAY),
        ("5 March 2024", DAY),
        ("05/03/2024", None),
        ("0000-00-00", None),
        ("0001-01-01T00:00:00+05:00", None),
        ("", None),
    ],
)
def test_dates_are_read_unless_ambiguous(text, date):
    assert parse_date(text) == date
