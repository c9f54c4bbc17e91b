"""CPU time of retrieval (no snippets or folders) and of indexing, on the corpus of a data folder.

    BOREAL_DATA_DIR=FOLDER python bench/searching.py [--indexing]

`--indexing` also rebuilds the index, so give it a copy that no portal is using.
"""

import argparse
import os
import random
import re
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import django

sys.path.insert(0, str(Path(__file__).parent.parent))
os.environ["DJANGO_SETTINGS_MODULE"] = "portal.settings"
django.setup()

from portal.corpus.models import Page, PageText  # noqa: E402
from portal.index.rebuilding import rebuild  # noqa: E402
from portal.index.sources import searchable_pages  # noqa: E402
from portal.search import candidates  # noqa: E402
from portal.search.request import Order, SearchRequest  # noqa: E402
from portal.search.retrieval import Retrieval  # noqa: E402

SAMPLE = 500
dice = random.Random(0)


def words(text):
    return re.findall(r"[^\W\d_]{2,}", text.lower())


def run_of(words, length):
    start = dice.randrange(max(1, len(words) - length + 1))
    return " ".join(words[start : start + length])


def report(name, queries, page=1, **options):
    times = []
    for query in dict.fromkeys(queries):
        started = time.process_time()
        retrieval = Retrieval(SearchRequest(query, **options))
        shown = [it.page.page_id for it in retrieval.between(10 * page - 10, 10 * page)]
        candidates.details(shown)
        retrieval.missing_words(shown)
        times.append((time.process_time() - started) * 1e3)
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"{name:24} median {statistics.median(times):6.1f} ms, p95 {p95:6.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--indexing", action="store_true")
    if parser.parse_args().indexing:
        started = time.process_time()
        rebuild()
        spent, pages = time.process_time() - started, searchable_pages().count()
        print(f"indexing: {spent / pages * 1e3:.2f} ms for each of {pages} pages")

    # Ids are hashes, so the first are a fair sample.
    titles = [
        words(title)
        for title in Page.objects.order_by("pk").values_list("title", flat=True)[:SAMPLE]
    ]
    texts = [words(row.content.text) for row in PageText.objects.order_by("pk")[:SAMPLE]]
    commonest = [
        word for word, _ in Counter(w for text in texts for w in set(text)).most_common(100)
    ]
    common = [word for word in commonest if len(word) > 4][:20]
    texts = [text for text in texts if len(text) > 20][:40]

    report("title words", [run_of(title, dice.randint(1, 3)) for title in titles if title])
    report("commonest words", commonest[:20])
    report("two common words", [" ".join(dice.sample(common, 2)) for _ in range(20)])
    report("phrases", [f'"{run_of(text, dice.randint(2, 4))}"' for text in texts])
    report("OR of three", [" OR ".join(dice.sample(common, 3)) for _ in range(20)])
    report("word*", [f"{word[:3]}*" for word in common])
    report("filters alone", ["lang:en", "lang:fr", "filetype:html", "after:2020-01-01"])
    report("sentences of 15 words", [run_of(text, 15) for text in texts])
    report("page 50", common, page=50)
    report("by date", common, order=Order.DATE)


if __name__ == "__main__":
    main()
