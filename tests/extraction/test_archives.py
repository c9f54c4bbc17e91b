import gzip
import json
import random
import zlib
from datetime import UTC, datetime

import brotli
import pytest
import zstandard
from fastwarc.warc import ArchiveIterator

from portal.extraction import limits
from portal.extraction.archives import Fault, Record, read_archive, write_warc
from portal.extraction.documents import extract

URL = "https://example.org/a"
DATE = datetime(2019, 5, 4, 3, 2, 1, tzinfo=UTC)
PAGE = b"<title>Tides</title>"
LINE = json.dumps({"url": URL, "title": "Été", "text": "One.\nTwo."}, ensure_ascii=False)


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_archive(tmp_path / "file"))

    return read


def document(record):
    return extract(record.url, record.body, record.headers)


def warc(body=PAGE, headers="", kind="response", uri=f"<{URL}>"):
    block = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{headers}\r\n".encode() + body
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {uri}\r\n"
        "WARC-Date: 2019-05-04T03:02:01Z\r\nContent-Type: application/http;msgtype=response\r\n"
        f"Content-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def chunked(body):
    return b"5;x=y\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (body[:5], len(body) - 5, body[5:])


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (PAGE, ""),
        (chunked(PAGE), "Transfer-Encoding: chunked\r\n"),
        (chunked(gzip.compress(PAGE)), "Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n"),
        (PAGE, "Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n"),
        (gzip.compress(PAGE[:5]) + gzip.compress(PAGE[5:]), "Content-Encoding: gzip\r\n"),
        (zlib.compress(PAGE), "Content-Encoding: deflate\r\n"),
        (zlib.compress(PAGE, wbits=-15), "Content-Encoding: deflate\r\n"),
        (brotli.compress(PAGE), "Content-Encoding: br\r\n"),
        (zstandard.compress(PAGE), "Content-Encoding: zstd\r\n"),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_warc_gives_its_responses_decoded_and_dated(read, body, headers, pack):
    entries = [warc(kind="request"), warc(body, headers), warc(uri="dns:example.org")]
    assert read(b"".join(map(pack, entries))) == [
        Record(URL, DATE, 200, {"content-type": "text/html"}, PAGE)
    ]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("kept", [30, 100, 3000])
def test_a_warc_cut_short_gives_what_precedes_the_cut_and_a_fault(read, pack, kept):
    last = pack(warc(random.Random(0).randbytes(5000)))[:kept]
    items = read(pack(warc()) * 3 + last)
    assert [type(item) for item in items] == [Record, Record, Record, Fault]


def test_a_bad_record_costs_only_itself(read):
    items = read(warc(b"nonsense" * 9, "Content-Encoding: zstd\r\n") + warc())
    assert items[0] == Fault("record 1", f"{URL} is damaged (zstd)")
    assert items[1].body == PAGE


@pytest.mark.parametrize("name", ["out.warc", "out.warc.gz"])
def test_a_written_warc_is_valid_and_reads_back(tmp_path, read, name):
    headers = {"content-type": "text/html", "x-robots-tag": "noarchive\nbot: none"}
    records = [Record(URL, DATE, 200, headers, PAGE), read(LINE)[0]._replace(fetched_at=DATE)]
    assert write_warc(tmp_path / name, records) == 2
    assert list(read_archive(tmp_path / name)) == records
    with (tmp_path / name).open("rb") as file:
        entries = ArchiveIterator(file, parse_http=False)
        assert [entry.verify_block_digest() for entry in entries] == [True] * 3


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        f"\ufeff\r\n{LINE}\r\n  \r\n",
        f"{LINE}\r",
        LINE.encode("utf-16"),
        gzip.compress(LINE.encode(), mtime=0),
        LINE.replace('"url"', '"id": 7, "URL"'),
    ],
)
def test_json_lines_are_read_as_people_save_them(read, content):
    [record] = read(content)
    assert (record.url, document(record).title, document(record).text) == (URL, "Été", "One.\nTwo.")


@pytest.mark.parametrize(
    ("fields", "title", "text"),
    [
        ({"title": "404 Not Found", "text": None}, "404 Not Found", ""),
        ({"text": "<html><nav>a &amp;  b</nav>"}, "", "<html><nav>a &amp;  b</nav>"),
        ({"title": 1984, "text": "%PDF-1.4 \0cut \ud83d"}, "1984", "%PDF-1.4 cut "),
        ({"title": "Untitled", "text": "Words"}, "Untitled", "Words"),
        ({"title": float("nan"), "text": "Words"}, "", "Words"),
    ],
)
def test_a_lines_title_and_text_stay_as_they_are(read, fields, title, text):
    page = document(read(json.dumps({"url": URL} | fields))[0])
    assert (page.title, page.text, page.says_not_found) == (title, text, False)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"url": ', "not valid JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"title": "x"}', "no url"),
        (b'{"url": "file:///a", "title": "x"}', "http"),
        (b'{"url": "http://a.example"}', "neither title nor text"),
        (b'{"url": "http://a.example", "text": ["x"]}', "text is not a string"),
        (LINE.encode("cp1252"), "not UTF-8"),
        (b"[" * 5000, "nested too deeply"),
        (b"x" * 30_000, "longer than"),
    ],
    ids=range(9),
)
def test_a_bad_line_is_reported_by_number_and_the_others_load(read, line, message, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BODY_BYTES", 10_000)
    items = read(b"\n".join([line, LINE.encode(), b"", line, LINE.encode()]))
    assert [getattr(item, "place", "read") for item in items] == [
        "line 1",
        "read",
        "line 4",
        "read",
    ]
    assert message in items[0].message


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("url,title\n" * 100, "neither WARC nor JSON Lines"),
        (random.Random(0).randbytes(50_000), "neither WARC nor JSON Lines"),
        (json.dumps([json.loads(LINE)] * 30, indent=2), "JSON array"),
        (f"[\n{LINE},\n{LINE}\n]", "JSON array"),
        ("\n", "empty"),
    ],
    ids=range(5),
)
def test_another_kind_of_file_gets_one_message(read, content, message):
    [fault] = read(content)
    assert message in fault.message


def test_a_missing_file_gets_one_message(tmp_path):
    assert list(read_archive(tmp_path / "none")) == [Fault("", "No such file or directory")]
