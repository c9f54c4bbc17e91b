"""Taking pages through the real stages in this process, up to searchable."""

import json
import tempfile
from pathlib import Path

from portal.extraction.archives import read_archive
from portal.extraction.document import Record
from portal.net.urls import normalise
from portal.pipeline import ingestion, stages


def add_pages(pages, *, fetched_at=None, headers=None, status=200):
    """`pages` maps URLs to HTML, or to bytes of the type that `headers` names."""
    headers = {"content-type": "text/html; charset=utf-8"} | (headers or {})
    add_records(
        Record(normalise(url), fetched_at, status, headers, _as_bytes(body))
        for url, body in pages.items()
    )


def add_texts(texts, *, fetched_at=None):
    """`texts` holds (url, title, text) triples."""
    lines = (json.dumps({"url": url, "title": title, "text": text}) for url, title, text in texts)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pages.jsonl")
        file.write_text("\n".join(lines))
        add_records(record._replace(fetched_at=fetched_at) for record in read_archive(file))


def add_records(records):
    ingestion.store(list(records))
    catch_up()


def catch_up():
    """Do what the workers and the scheduler would."""
    while stages.read_batch():
        pass
    stages.settle()


def _as_bytes(body):
    return body.encode() if isinstance(body, str) else body
