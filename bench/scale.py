"""The cost for each page of the whole-corpus commands, and the waits, on a generated corpus.

    python bench/scale.py PAGES…

Each page is a title and about 200 words: sentences of the small miniweb drawn at random, so that
words keep their natural frequencies. Half the pages are on one site, the rest on sites of 100.
"""

import html
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import waits
from driver import Portal

SENTENCES_PER_PAGE = 12


def material() -> tuple[list[str], list[str]]:
    roots = subprocess.check_output(
        [Path(__file__).with_name("miniweb"), "roots", "small"], text=True
    )
    titles, sentences = set(), set()
    for line in roots.splitlines():
        for file in Path(line.split(" ", 1)[1]).rglob("*.html"):
            markup = file.read_text(errors="replace")
            titles.update(re.findall(r"<title>([^<]+)", markup))
            for paragraph in re.findall(r"<p[ >].*?</p>", markup, re.DOTALL):
                text = " ".join(re.sub(r"<[^>]*>", "", paragraph).split())
                sentences.update(s for s in re.split(r"(?<=\.) ", text) if 40 < len(s) < 300)
    return sorted(map(html.unescape, titles)), sorted(map(html.unescape, sentences))


def pages(count: int, titles: list[str], sentences: list[str]) -> Iterator[dict[str, str]]:
    dice = random.Random(count)
    for number in range(count):
        site = "large" if number % 2 else f"site{number // 200}"
        text = " ".join(dice.choices(sentences, k=SENTENCES_PER_PAGE))
        yield {
            "url": f"https://{site}.example/{number}",
            "title": dice.choice(titles),
            "text": text,
        }


def main(sizes: list[int]) -> None:
    titles, sentences = material()
    for size in sizes:
        portal = Portal()
        portal.run("status")
        with tempfile.TemporaryDirectory() as scratch:
            corpus, backup = f"{scratch}/pages.jsonl", f"{scratch}/backup"
            with Path(corpus).open("w") as lines:
                lines.writelines(json.dumps(page) + "\n" for page in pages(size, titles, sentences))
            for command in ["ingest", corpus], ["reindex"], ["backup", backup]:
                start = time.perf_counter()
                portal.run(*command)
                each = (time.perf_counter() - start) / size * 1e3
                print(f"{size:,} pages: {command[0]} {each:.3f} ms a page", flush=True)
        stored = sum(file.stat().st_size for file in portal.data.rglob("*") if file.is_file())
        print(f"{size:,} pages: {stored / size:,.0f} bytes a page")
        waits.report(portal)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]])
