"""How many honest pages the spam signals flag, and how much generated spam.

    python -m bench.spam FOLDER... [--sample N] [--cases N] [--seed N]

Each folder is one honest site: its .html and .html.gz files, with its style sheets, and its JSON
Lines of `title` and `text`. The spam is made by working tricks into those pages.
"""

import argparse
import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.spam_tricks import Page, Spammer
from portal.extraction import scripts, visibility
from portal.extraction.document import Document, UnreadableError
from portal.extraction.documents import extract
from portal.extraction.encoding import decode
from portal.extraction.html import parse
from portal.spam.evidence import Signal
from portal.spam.signals import Examination, doorways, examine
from portal.text import languages, tokens

HEADERS = {"content-type": "text/html; charset=utf-8"}
TRICKS = {
    "stuffed_text": Signal.KEYWORD_STUFFING,
    "stuffed_title": Signal.KEYWORD_STUFFING,
    "stuffed_meta": Signal.KEYWORD_STUFFING,
    "stuffed_alt": Signal.KEYWORD_STUFFING,
    "hidden_text": Signal.HIDDEN_TEXT,
    "hidden_links": Signal.HIDDEN_TEXT,
    "redirect": Signal.SNEAKY_REDIRECT,
    "portal": Signal.FAKE_PORTAL,
}
HOSTS_PER_FOLDER = 40  # pages kept to work tricks into
_OWN_ADDRESS = re.compile(r"""<meta[^>]*og:url["'] content=["'](https?://[^/"']+/)""")


class Real(NamedTuple):
    url: str
    html: str
    sheets: dict[str, str]
    document: Document


class Sheets(dict[str, str]):
    """A folder's sheets, which a server would give whatever the query."""

    def get(self, url, default=None):
        return super().get(url.partition("?")[0], default)


def read_folder(folder: Path, sample: int | None) -> Iterator[Real]:
    base = "http://honest.example/"
    files = sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    sheets = Sheets(
        (f"{base}{path.relative_to(folder)}", visibility.condense(path.read_text(errors="replace")))
        for path in files
        if path.suffix == ".css"
    )
    pages = [path for path in files if path.name.endswith((".html", ".html.gz"))]
    for path in Random(0).sample(pages, min(len(pages), sample or len(pages))):
        raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        html = decode(raw, "text/html")
        saved_from = _OWN_ADDRESS.search(html) if path.suffix == ".gz" else None
        url = f"{saved_from[1] if saved_from else base}{path.relative_to(folder)}"
        try:
            yield Real(url, html, sheets, extract(url, html.encode(), HEADERS, sheets))
        except UnreadableError:
            continue
    for path in (path for path in files if path.suffix == ".jsonl"):
        for number, line in enumerate(map(json.loads, path.read_text().splitlines())):
            for row in line.get("results", [line] if "title" in line else []):
                text = row.get("text") or row.get("snippet", "")
                document = Document("txt", row["title"], text=text)
                document.language = languages.identify(text, "")
                yield Real(row.get("url") or f"{base}{path.parent.name}/{number}", "", {}, document)


def in_templates(pages: list[tuple[str, Document, Examination]]) -> set[int]:
    sketches = [(number, found.sketch) for number, (*_, found) in enumerate(pages) if found.sketch]
    return {
        number
        for group in doorways.templates(sketches)
        if doorways.doorway_pages({pages[each][0]: pages[each][1].title for each in group})
        for number in group
    }


def judge_honest(folder: Path, sample: int | None, verbose: bool) -> list[Real]:
    """Prints the folder's line. Returns some of its pages that nothing flags."""
    examined, hosts, seconds = [], [], 0.0
    for real in read_folder(folder, sample):
        url, html, sheets, document = real
        words, (tree, _) = tokens.words(document.text), parse(html)
        css = [sheet for address in document.stylesheets if (sheet := sheets.get(address))]
        started = time.process_time()
        visibility.hidden_text(tree, css)
        scripts.redirect_target(tree)
        found = examine(url, document, words, sheets)
        seconds += time.process_time() - started
        examined.append((url, Document("", document.title), found))
        if html and len(words) > 100 and not found.flags and len(hosts) < HOSTS_PER_FOLDER:
            hosts.append(real)
    flagged = in_templates(examined) | {n for n, (*_, found) in enumerate(examined) if found.flags}
    cost = 1000 * seconds / max(len(examined), 1)
    print(f"{len(flagged):4} of {len(examined):6} flagged, {cost:.2f} ms a page: {folder}")
    for url, _, found in (examined[number] for number in sorted(flagged) if verbose):
        print(f"       {url} {str(found.flags or Signal.DOORWAY_PAGES)[:400]}")
    return hosts


def judge(host: Real, url: str, page: Page) -> tuple[str, Document, Examination]:
    sheets = Sheets(host.sheets | {f"{url[: url.index('/', 8)]}/extra.css": page.css})
    document = extract(url, page.html.encode(), HEADERS, sheets)
    return url, document, examine(url, document, tokens.words(document.text), sheets)


def judge_spam(hosts: list[Real], cases: int, random: Random, verbose: bool) -> None:
    prose: dict[str, list[str]] = {"en": [], "fr": []}
    for document in (host.document for host in hosts if host.document.language in prose):
        lines = document.text.splitlines()
        prose[document.language] += (escape(x) for x in lines if len(x) > 200 and x.endswith("."))
    hosts = [host for host in hosts if len(prose.get(host.document.language, ())) >= 4]
    caught: Counter[str] = Counter()
    for trick in [*TRICKS, "doorways"] * cases:
        host = random.choice(hosts)
        spammer = Spammer(random, host.document.language, prose[host.document.language])
        made = getattr(spammer, trick)(host.html)
        if trick == "doorways":
            pages = [judge(host, f"{host.url}/{n}", page) for n, page in enumerate(made)]
            share = len(in_templates(pages)) / len(pages)
        else:
            pages = [judge(host, host.url, made)]
            share = TRICKS[trick] in pages[0][2].flags
        caught[trick] += share
        if verbose and share < 1:
            print(f"missed {trick}: {spammer.topic} in {host.url}")
    for trick, count in caught.items():
        print(f"{100 * count / cases:5.1f}% of {cases} flagged: {trick}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, help="read only so many pages of each folder")
    parser.add_argument("--cases", type=int, default=200, help="of each kind of spam")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="list the mistakes")
    options = parser.parse_args()
    hosts = [
        host
        for folder in options.folders
        for host in judge_honest(folder, options.sample, options.verbose)
    ]
    if hosts:
        judge_spam(hosts, options.cases, Random(options.seed), options.verbose)


if __name__ == "__main__":
    main()
