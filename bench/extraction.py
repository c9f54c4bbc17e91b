"""How well documents are read: `python -m bench.extraction DATA_FOLDER`.

The folder holds article-extraction, office-docs, sitemaps and legacy-encodings.
"""

import argparse
import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from portal.extraction.document import UnreadableError
from portal.extraction.documents import extract
from portal.extraction.encoding import decode
from portal.extraction.listings import read_listing

URL = "https://example.org/file"
HTML = {"content-type": "text/html"}


class Score(NamedTuple):
    name: str
    precision: float
    recall: float
    coverage: float  # the share of the marked words that are in the main text or the margins

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def share(part: Counter[str], whole: Counter[str]) -> float:
    return (part & whole).total() / (whole.total() or 1)


def article_scores(folder: Path) -> Iterator[Score]:
    for name, truth in sorted(json.loads((folder / "ground-truth.json").read_bytes()).items()):
        body = gzip.decompress((folder / "html" / f"{name}.html.gz").read_bytes())
        document = extract(truth["url"], body, {"content-type": "text/html; charset=utf-8"})
        marked, main = words(truth["articleBody"]), words(document.text)
        everything = main + words(document.margins)
        yield Score(name, share(marked, main), share(main, marked), share(everything, marked))


def report_articles(folder: Path) -> None:
    scores = list(article_scores(folder))
    parts = {"all": scores, "development half": scores[::2], "held-out half": scores[1::2]}
    for label, part in parts.items():
        print(
            f"{folder.name}, {label} ({len(part)} pages, mean by page):"
            f" F1 {mean(score.f1 for score in part):.3f},"
            f" precision {mean(score.precision for score in part):.3f},"
            f" recall {mean(score.recall for score in part):.3f},"
            f" searchable {mean(score.coverage for score in part):.2%}"
        )


def office_fault(body: bytes, facts: dict[str, Any]) -> str:
    document = extract(URL, body, {"content-type": "application/octet-stream"})
    text = " ".join(f"{document.text} {document.margins}".split())
    return "" if facts["phrase"] in text else "the phrase is missing"


def sitemap_fault(body: bytes, facts: dict[str, Any]) -> str:
    listing = read_listing(URL, body, {})
    found = len(listing.pages) + len(listing.sitemaps)
    expected = facts.get("entries")
    if found == expected or (found and expected is None):
        return ""
    return f"{found} distinct addresses for {expected} entries"


def encoding_fault(body: bytes, facts: dict[str, Any]) -> str:
    """No charset is sent with the file, which is the hardest case."""
    codec = re.sub(r"-[a-z]{5,}$", "", facts["encoding"])  # iso-8859-5-russian
    if words(decode(body)) != words(body.decode(codec)):
        return "decoded wrongly"
    if facts["kind"] == "feed":
        return "" if read_listing(URL, body, {}).pages else "no entries"
    return "" if extract(URL, body, HTML).text else "no text"


def feed_fault(body: bytes, facts: dict[str, Any]) -> str:
    return "" if read_listing(URL, body, {}).pages else "no entries"


def report_files(folder: Path, fault_in: Callable[[bytes, Any], str], kind: str = "") -> None:
    files = [json.loads(line) for line in (folder / "index.jsonl").read_bytes().splitlines()]
    files = [facts for facts in files if not kind or facts["kind"] == kind]
    faults = []
    for facts in files:
        try:
            fault = fault_in((folder / facts["file"]).read_bytes(), facts)
        except UnreadableError as error:
            fault = f"refused as {error.cause}"
        if fault:
            faults.append(f"  {facts['file']}: {fault}")
    label = f"{folder.name}, {kind}" if kind else folder.name
    print(f"{label}: {len(files) - len(faults)} of {len(files)} read", *faults, sep="\n")


def report_speed(sites: list[Path]) -> None:
    paths = [path for site in sites for path in sorted(site.rglob("*.html")) if path.is_file()]
    seconds, size, refused = 0.0, 0, 0
    for path in paths:
        url, body = f"https://example.org/{path}", path.read_bytes()
        size += len(body)
        start = time.process_time()
        try:
            extract(url, body, HTML)
        except UnreadableError:
            refused += 1
        seconds += time.process_time() - start
    print(
        f"speed: {len(paths)} pages of {size / len(paths) / 1000:.0f} KB,"
        f" {seconds / len(paths) * 1000:.2f} ms of CPU each, {refused} refused"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--time", type=Path, nargs="+", help="also time the HTML in these folders")
    arguments = parser.parse_args()
    data = arguments.data
    report_articles(data / "article-extraction")
    report_files(data / "office-docs", office_fault)
    report_files(data / "sitemaps", sitemap_fault)
    report_files(data / "legacy-encodings", encoding_fault)
    report_files(data / "legacy-encodings", feed_fault, kind="feed")
    if arguments.time:
        report_speed(arguments.time)


if __name__ == "__main__":
    main()
