"""The folders of some queries, to be read, and the CPU time that sorting and describing take.

    BOREAL_DATA_DIR=DATA python bench/folders.py [QUERY...]

DATA is the data folder of a portal that has crawled, running or not. The default queries suit the
small miniweb.
"""

import argparse
import os
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the portal

import django

django.setup()

from portal.corpus.models import PageText  # noqa: E402
from portal.extraction.document import Document  # noqa: E402
from portal.search.folders import sorting, topics  # noqa: E402
from portal.search.request import SearchRequest  # noqa: E402
from portal.search.retrieval import WINDOW, Retrieval  # noqa: E402
from portal.text import tokens  # noqa: E402

QUERIES = """index cache module authentication sélection paquet filter transaction image thread
    fichier réseau log template couleur security string backup noyau merge"""
ROUNDS = 5
PAGES_DESCRIBED = 10_000


def timed(function, *arguments):
    started = time.thread_time()
    answer = function(*arguments)
    return answer, 1000 * (time.thread_time() - started)


def outline(folder):
    children = ", ".join(map(outline, folder.children))
    return f"{folder.label} ({len(folder.members)}){children and ': '}{children}"


def sort(queries):
    searches = {}
    for query in queries:
        pages = [ranked.page for ranked in Retrieval(SearchRequest(query)).best[:WINDOW]]
        searches[query] = [sorting.Result(p.domain, p.language, p.topics) for p in pages]
    # In turn, rather than each several times over, which would flatter the processor's caches.
    rounds = [
        {query: timed(sorting.sort_into_folders, [query], searches[query]) for query in searches}
        for _ in range(ROUNDS)
    ]
    full = []
    for query, results in searches.items():
        folders = rounds[0][query][0]
        milliseconds = statistics.median(each[query][1] for each in rounds)
        if len(results) == WINDOW:
            full.append(milliseconds)
        print(f"\n{query}: {len(results)} results, {milliseconds:.2f} ms")
        for folder in folders.folders:
            print("   ", outline(folder))
        print(f"    Other ({len(folders.other)}); related:", ", ".join(folders.related))
    if full:
        median = statistics.median(full)
        print(f"\nsorting {WINDOW} results: median {median:.2f} ms, worst {max(full):.2f} ms")


def describe():
    times, sizes = [], []
    for stored in PageText.objects.select_related("page")[:PAGES_DESCRIBED].iterator():
        page, content = stored.page, stored.content
        document = Document(
            page.filetype,
            page.title,
            content.description,
            content.text,
            headings=content.headings,
            language=page.language,
        )
        blob, milliseconds = timed(topics.describe, document, tokens.words(content.text))
        times.append(milliseconds)
        sizes.append(len(blob))
    if times:
        mean, size = statistics.mean(times), statistics.mean(sizes)
        print(f"describing {len(times)} pages: mean {mean:.3f} ms, {size:.0f} bytes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("queries", nargs="*", metavar="QUERY", default=QUERIES.split())
    sort(parser.parse_args().queries)
    describe()
