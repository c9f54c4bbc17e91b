"""CPU time of the lexicon, snippets, suggestions, clicks and rate limits, and spelling's accuracy.

    python bench/asking.py FOLDER... [--padding WORDS]

The folders hold HTML files. `--padding` adds made-up words to the lexicon before it is asked:
two million stand for a corpus of 500,000 pages.
"""

import argparse
import os
import random
import statistics
import string
import sys
import tempfile
import time
from pathlib import Path

import django

data_folder = tempfile.TemporaryDirectory()
sys.path.insert(0, str(Path(__file__).parent.parent))
os.environ.update(BOREAL_DATA_DIR=data_folder.name, DJANGO_SETTINGS_MODULE="portal.settings")
os.environ.update(BOREAL_DATABASE_URL="", BOREAL_REDIS_URL="", BOREAL_RATE_LIMITS="on")
django.setup()

from django.core.management import call_command  # noqa: E402

from portal.corpus import lexicon, lookup  # noqa: E402
from portal.corpus.models import Content  # noqa: E402
from portal.corpus.models.lexicon import Word  # noqa: E402
from portal.extraction.documents import extract  # noqa: E402
from portal.popularity import audience  # noqa: E402
from portal.runtime import bulk, ratelimit  # noqa: E402
from portal.search.language import parse  # noqa: E402
from portal.search.snippets import Highlighter  # noqa: E402
from portal.search.suggestions import did_you_mean  # noqa: E402
from portal.text import tokens  # noqa: E402

dice = random.Random(0)


def report(name, function, inputs):
    times, answers = [], []
    for value in inputs:
        started = time.thread_time()
        answers.append(function(value))
        times.append(1000 * (time.thread_time() - started))
    p95 = sorted(times)[len(times) * 95 // 100]
    print(f"{name:44} median {statistics.median(times):7.3f} ms   p95 {p95:7.3f} ms")
    return answers


def read(folders):
    files = [file for folder in folders for file in sorted(folder.rglob("*.html*"))]
    headers = {"content-type": "text/html"}
    return [extract("https://a.example/", file.read_bytes(), headers) for file in files]


def count(documents):
    started = time.thread_time()
    for batch in bulk.chunks(documents, 100):
        lexicon.update([(1, document.title, document.text) for document in batch], [])
        lexicon.merge(everything=False)
    lexicon.merge(everything=True)
    each = 1000 * (time.thread_time() - started) / len(documents)
    print(f"lexicon: {each:.3f} ms a page; {len(documents)} pages, {Word.objects.count()} words")


def snippets(documents, name):
    """Each page is asked for one to three words that stand near each other in it."""
    cases = []
    for document in documents:
        words = [word for word in tokens.words(document.text) if len(word) > 3] or ["none"]
        start = dice.randrange(len(words))
        highlighter = Highlighter(
            parse(" ".join(words[start : start + 6 : dice.choice([2, 3, 6])]))
        )
        highlighter.mark("", document.language)  # a search prepares its terms once for all pages
        content = Content(document.description, document.text, "", [], [])
        cases.append((highlighter, content, document.language))
    report(name, lambda case: case[0].snippet(*case[1:]), cases)


def mistyped(word):
    at, letter = dice.randrange(len(word) - 1), dice.choice(string.ascii_lowercase)
    slips = [
        word[at + 1],
        letter + word[at : at + 2],
        letter + word[at + 1],
        word[at + 1] + word[at],
    ]
    return word[:at] + dice.choice(slips) + word[at + 2 :]


def pad(words, model):
    """Words with real beginnings, whose counts follow Zipf's law."""
    for ranks in bulk.chunks(range(1, words + 1), 100_000):
        made = [dice.choice(model)[:4] + "".join(dice.choices("etaoinsr", k=6)) for _ in ranks]
        rows = sorted((word, word, words // rank) for word, rank in zip(made, ranks, strict=True))
        bulk.insert(Word, ["folded", "spelling", "pages"], rows, key=["folded", "spelling"])


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folders", nargs="+", type=Path)
    options.add_argument("--padding", type=int, default=0)
    arguments = options.parse_args()
    call_command("migrate", verbosity=0, skip_checks=True)
    documents = read(arguments.folders)
    count(documents)

    snippets([page for page in documents if 5000 < len(page.text) < 15_000], "snippet, 5 to 15 KB")
    snippets([page for page in documents if len(page.text) > 50_000], "snippet, over 50 KB")
    huge = Content("", "\n".join(page.text for page in documents)[:5_000_000], "", [], [])
    absent = [Highlighter(parse(f"qzx{n} jjq{n}")) for n in range(20)]
    report("snippet, 5 MB without the words", lambda one: one.snippet(huge, "en"), absent)

    titles = [tokens.words(page.title) for page in documents]
    words = sorted({word for title in titles for word in title if word.isalpha() and len(word) > 4})
    pad(arguments.padding, words)
    meant = dice.choices(words, k=1000)
    needless = report("did you mean, well spelled", lambda word: did_you_mean(word, 1), meant)
    offered = report("did you mean, one slip", lambda w: did_you_mean(w, 0), map(mistyped, meant))
    right = sum(
        tokens.fold(offer or "") == word for offer, word in zip(offered, meant, strict=True)
    )
    print(f"  of 1,000 title words: {right} restored, {sum(map(bool, needless))} doubted unchanged")
    beginnings = [word[: dice.randint(2, 5)] for word in meant]
    report("words with a prefix", lambda prefix: lookup.words_starting(prefix, 9), beginnings)

    report("parsing", parse, [" ".join(title[:3]) for title in titles[:1000]])
    report("click boosts", audience.boosts, meant)
    report("noting a results page", lambda q: audience.shown(q, range(10), 1, "visitor"), meant)
    report("rate limit", lambda key: ratelimit.allow("bench", key, 100, 60), meant)


main()
