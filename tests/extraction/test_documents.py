import gzip
import io
import zipfile
from pathlib import Path

import pytest

from portal.extraction import limits
from portal.extraction.document import Link, UnreadableError
from portal.extraction.documents import extract, has_unreadable_extension, is_readable_type

FILES = Path(__file__).parent / "files"
URL = "https://example.org/download"
SENTENCE = "The keeper lit the lamp près du quai."
NAMES = ["letter.pdf", "letter.docx", "letter.doc", "letter.odt", "letter.epub"]
NAMES += ["sheet.xlsx", "sheet.xls", "sheet.ods", "slides.pptx", "slides.ppt", "slides.odp"]


def file(name):
    path = FILES / name
    return path.read_bytes() if path.exists() else gzip.decompress(file(f"{name}.gz"))


def with_parts(name, parts):
    original, changed = zipfile.ZipFile(io.BytesIO(file(name))), io.BytesIO()
    with zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, content in ({n: original.read(n) for n in original.namelist()} | parts).items():
            archive.writestr(part, content)
    return changed.getvalue()


def workbook(cells):
    rows = "".join(f'<row r="{n}"><c r="{column}{n}"><v>{n}</v></c></row>' for column, n in cells)
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData></worksheet>'
    return with_parts("sheet.xlsx", {"xl/worksheets/sheet1.xml": sheet})


def read(body, content_type="text/html"):
    return extract(URL, body, {"content-type": content_type})


def refusal(body, content_type="text/html"):
    with pytest.raises(UnreadableError) as caught:
        read(body, content_type)
    return caught.value.cause


@pytest.mark.parametrize("content_type", ["application/octet-stream", "text/html"])
@pytest.mark.parametrize("name", NAMES)
def test_a_file_is_read_by_what_it_is(name, content_type):
    document = read(file(name), content_type)
    assert document.filetype == name.partition(".")[2]
    assert document.title == "Lighthouse log"
    assert SENTENCE in document.text
    if name.startswith("letter"):
        assert [link.url for link in document.links] == ["https://example.org/tides"]
    if name.startswith("sheet"):
        assert "1871" in document.text.split()


@pytest.mark.parametrize("name", NAMES)
def test_a_file_cut_short_is_refused(name):
    assert refusal(file(name)[:1500]) in ("damaged", "unsupported")


def test_a_file_with_a_password_is_refused():
    assert refusal(file("locked.pdf")) == "encrypted"
    manifest = {"META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"}
    assert refusal(with_parts("letter.odt", manifest)) == "encrypted"


def test_opendocument_keeps_footers_and_leaves_deleted_text():
    content = """<d><tracked-changes><p>gone</p></tracked-changes><h>Ti<span>des</span></h>
        <p>high<s/>&lt;b&gt;<a href="https://example.org/?a&amp;b">water</a></p></d>"""
    styles = "<d><number>0.00</number><footer><p>Harbour office</p></footer></d>"
    parts = {"content.xml": content, "styles.xml": styles, "meta.xml": "<title>Untitled 1</title>"}
    document = read(with_parts("letter.odt", parts))
    assert (document.title, document.text) == ("Tides", "Tides\nhigh <b>water")
    assert document.margins == "Harbour office"
    assert document.links == [Link("https://example.org/?a&b", "water")]


def test_a_long_sheet_is_read_to_its_last_row():
    assert "12000" in read(workbook(("A", n) for n in range(1, 12_001))).text.split()


def test_plain_text_stays_text_and_takes_its_first_line_as_title():
    document = read(b"\r\nNotes on <b>\r\n\r\nUse  <script> & co.\x00", "text/plain")
    assert (document.filetype, document.title) == ("txt", "Notes on <b>")
    assert document.text == "Notes on <b>\nUse <script> & co."


@pytest.mark.parametrize("content_type", ["", "application/octet-stream", "text/plain", "text/xml"])
def test_a_page_with_the_wrong_type_is_read_as_a_page(content_type):
    assert read(b"<!DOCTYPE html>\n<html><title>Tides</title>", content_type).title == "Tides"


RUSSIAN = "Смотритель зажёг лампу на маяке, и корабли вошли в гавань до наступления ночи."


@pytest.mark.parametrize(
    ("prefix", "codec", "content_type"),
    [
        ("", "utf-8", "text/html"),
        ("", "cp1251", "text/html"),
        ("", "cp855", "text/html"),
        ("", "utf-16-le", "text/html"),
        ("<meta charset=MacCyrillic>", "mac-cyrillic", "text/html"),
        pytest.param(f"<!--{' ' * 300_000}-->", "utf-8", "text/html", id="late accents"),
        ("", "koi8-r", "text/html; charset=KOI8-R"),
        ("<meta charset=ibm866>", "cp866", "text/html"),
        ("<meta charset=utf-8>", "cp1251", "text/html; charset=windows-1251"),
        ("", "utf-16", "text/html; charset=iso-8859-1"),
    ],
)
def test_text_comes_in_any_encoding(prefix, codec, content_type):
    assert read(f"{prefix}<p>{RUSSIAN}".encode(codec), content_type).text == RUSSIAN


@pytest.mark.parametrize(
    "body",
    [
        b'<?xml version="1.0"?><!-- made today --><urlset></urlset>',
        b"\xef\xbb\xbf\n<rss version='2.0'></rss>",
        gzip.compress(b"<sitemapindex/>", mtime=0),
        b'{"version": "https://jsonfeed.org/version/1.1", "items": []}',
    ],
)
def test_a_sitemap_or_feed_is_passed_on(body):
    assert refusal(body) == "listing"


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "text/html"),
        (b"<svg></svg>", "image/svg+xml"),
        (b"let x = 1", "text/javascript"),
        (b'{"a": 1}', "application/json"),
        (b"<project/>", "application/xml"),
    ],
)
def test_other_formats_are_unsupported(body, content_type):
    assert refusal(body, content_type) == "unsupported"


def test_the_crawler_is_told_what_is_not_worth_fetching():
    wanted = ["", "Text/HTML; charset=x", "application/pdf", "application/x-gzip", "text/xml"]
    unwanted = ["image/png", "video/mp4", "application/zip", "text/css", "text/javascript"]
    assert [t for t in wanted + unwanted if is_readable_type(t)] == wanted
    useless = ["a.PNG", "a.js?v=2", "a.tar.gz"]
    useful = ["", "a.pdf", "a.js/", "view?f=a.png", "sitemap.xml.gz", "wiki/Node.js", "zip"]
    assert [
        p for p in useless + useful if has_unreadable_extension(f"https://a.zip/{p}")
    ] == useless


def test_size_counts_after_decompression(monkeypatch):
    for name in ("MAX_BODY_BYTES", "MAX_SITEMAP_BYTES", "MAX_UNPACKED_BYTES"):
        monkeypatch.setattr(limits, name, 100_000)
    filler = b" " * 100_001
    assert refusal(filler) == "too_large"
    assert refusal(gzip.compress(filler)) == "too_large"
    assert refusal(with_parts("letter.docx", {"word/document.xml": filler})) == "too_large"
    assert refusal(with_parts("letter.odt", {"content.xml": filler})) == "too_large"
    assert SENTENCE in read(with_parts("letter.docx", {"word/media/photo.png": filler})).text


@pytest.mark.parametrize("tag", ["p", "script", "/p"])
@pytest.mark.parametrize("attribute", [" a{}", ' a{}=">"', "/a{}", "a{}=''"])
def test_a_tag_with_too_many_attributes_is_refused(tag, attribute):
    attributes = "".join(map(attribute.format, range(100_000)))
    assert refusal(f"<html><p>x<{tag} {attributes}>".encode()) == "too_large"


@pytest.mark.parametrize(
    "place",
    ["<script>a<b {}</script>", "<!-- <b {} -->", "<img alt='{}'>", "<p>1 < {}", "<style-x>{}"],
)
def test_many_words_in_one_place_are_no_attributes(place):
    assert "Tides" in read(f"<html><h1>Tides</h1>{place.format('word ' * 20_000)}".encode()).title


def test_too_many_links_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINKS", 50)
    anchors = [f"<a href={n}>x</a>".encode() for n in range(51)]
    assert len(read(b"".join(anchors[:50] * 2)).links) == 50
    assert refusal(b"".join(anchors)) == "too_many_links"


@pytest.mark.parametrize(
    "unit",
    [
        "<div>",
        "<ul><li>",
        "<table><td>",
        "<div></x>",
        "<span><div></span>",
        "<b><div></b>",
        "<p><b id={}>",
    ],
)
def test_deep_nesting_is_refused(unit):
    assert refusal("".join(unit.format(n) for n in range(200_000)).encode()) == "too_deep"


@pytest.mark.parametrize(
    "unit",
    [
        "<p><font size=2>x",
        "<li><a name=n>x",
        "<b><div>x</b></div>",
        "<tr><td><b>x<td>y",
        "<dt>x<dd>y<br><img>",
        "<svg><path/></svg>x<script>'<div>'</script><!-- <div> -->",
    ],
)
def test_tags_left_unclosed_are_no_nesting(unit):
    opening = "<table>" if "<td>" in unit else ""
    assert read((opening + unit * 8000).encode()).text.count("x") == 8000


@pytest.mark.parametrize(
    "markup",
    [
        "<label>high</label><input><label>tide</label>",
        "<svg><foreignObject><style>p{}</style><p>high <b>tide</b></p></foreignObject></svg>",
    ],
)
def test_the_words_of_forms_and_diagrams_are_read(markup):
    assert read(markup.encode(), "text/html").text == "high tide"


def test_unclosed_formatting_that_would_be_copied_without_end_is_refused():
    opened, rest = "".join(f"<b id={n}>" for n in range(500)), "<p>x</p>" * 3000
    assert refusal(f"<p>{opened}</p>{rest}".encode()) == "too_deep"
    assert read(f"<p>{opened}</p>{'</b>' * 500}{rest}".encode()).text.count("x") == 3000
