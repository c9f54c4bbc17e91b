"""Copies among real pages: how many, at what cost, and how well a disguised one is found.

    python bench/copies.py FOLDER... [--pairs N] [--seed N]
    python bench/copies.py FOLDER... --disguise N

Each folder is a site of .html or .html.gz files. `--pairs` prints a sample of the near copies that
were found, to be read. `--disguise` takes N pages instead, and makes a copy of each on another
site, with a new template and 2% of its words changed.
"""

import argparse
import gzip
import html
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import django

data_folder = tempfile.TemporaryDirectory()
sys.path.insert(0, str(Path(__file__).parent.parent))
os.environ.update(BOREAL_DATA_DIR=data_folder.name, DJANGO_SETTINGS_MODULE="portal.settings")
os.environ.update(BOREAL_DATABASE_URL="", BOREAL_REDIS_URL="")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.utils import timezone  # noqa: E402

from portal.corpus import copies, mirrors  # noqa: E402
from portal.corpus.fingerprints import SHORT_TEXT, fingerprint  # noqa: E402
from portal.corpus.models import Page, Reach  # noqa: E402
from portal.corpus.models.copies import Print  # noqa: E402
from portal.extraction.document import UnreadableError  # noqa: E402
from portal.extraction.documents import extract  # noqa: E402
from portal.frontier.models import Site, Url  # noqa: E402
from portal.frontier.sites import new_site  # noqa: E402
from portal.net.urls import id_of, origin_of  # noqa: E402
from portal.runtime import bulk  # noqa: E402
from portal.text import tokens  # noqa: E402

BATCH = 100
CHANGED = 0.02
TITLES = ["{} | The Daily Digest", "Digest: {}", "{}"]
TEMPLATES = [
    "<header><nav>{menu}</nav></header><main><article>{text}</article></main>"
    "<aside>{advert}</aside><footer>{legal}</footer>",
    "<div id=top>{menu}</div><div class=wrap><p>Posted on 3 May 2026 by the editors</p>{text}"
    "<p>{advert}</p></div><div class=bottom>{legal}</div>",
    "<table><tr><td>{menu}</td><td>{text}</td></tr></table><hr><small>{legal}</small>",
]
FURNITURE = {
    "menu": " ".join(f"<a href=/{w}>{w}</a>" for w in ["Home", "News", "Sport", "Life", "About"]),
    "advert": "Subscribe today and get three months of unlimited reading for the price of one.",
    "legal": "Copyright 2026 The Daily Digest. All rights reserved. Privacy and terms of use.",
}

dice = random.Random(0)
spent = Counter()


def files(folders):
    for number, folder in enumerate(folders, 1):
        for path in sorted(folder.rglob("*.html*")):
            if path.name.endswith((".html", ".html.gz")) and path.is_file():
                yield f"http://site{number}.example/{path.relative_to(folder)}", path


def documents(found):
    for url, path in found:
        body = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        try:
            document = extract(url, body, {"content-type": "text/html"})
        except UnreadableError:
            continue
        if not document.refresh:
            yield url, document


def record(batch):
    now, prints, pages = timezone.now(), {}, []
    for url, document in batch:
        site = new_site(f"{origin_of(url)}/", Site.Source.OPERATOR)
        Site.objects.bulk_create([site], ignore_conflicts=True)
        words = tokens.words(document.text)
        started = time.process_time()
        prints[id_of(url)] = fingerprint(document.title, words)
        spent["fingerprint"] += time.process_time() - started
        page = Page(id_of(url), address=url, site=site, domain=site.domain, word_count=len(words))
        page.title, page.language = document.title, document.language
        page.first_crawled_at = page.crawled_at = now
        pages.append(page)
    Url.objects.bulk_create(Url(p.pk, address=p.address, site=p.site) for p in pages)
    Page.objects.bulk_create(pages)
    started = time.process_time()
    with bulk.writing():
        copies.record(prints)
    spent["index"] += time.process_time() - started


def survey(folders, pairs):
    paths = dict(files(folders))
    for batch in bulk.chunks(documents(paths.items()), BATCH):
        record(batch)
    started = time.process_time()
    mirrors.update()
    print(f"mirrors and keepers: {time.process_time() - started:.2f} s of CPU")
    total = Page.objects.count()
    for name, seconds in spent.items():
        print(f"{name}: {1000 * seconds / total:.3f} ms of CPU a page")
    for number, folder in enumerate(folders, 1):
        pages = Page.objects.filter(domain=f"site{number}.example")
        print(f"{pages.count():6} -> {pages.filter(reach=Reach.EVERYWHERE).count():6}  {folder}")

    digests = dict(Print.objects.values_list("pk", "digest"))
    folded = Url.objects.filter(target__isnull=False).order_by("address")
    near = {(digests[u.id], u.target): u for u in folded if digests[u.id] != digests[u.target]}
    print(f"{len(near)} near copies, each beside the page that is kept")
    for url in dice.sample(list(near.values()), min(pairs, len(near))):
        pair = [url.address, Url.objects.get(id=url.target).address]
        read = [document for _, document in documents((a, paths[a]) for a in pair)]
        bags = [Counter(tokens.words(document.text)) for document in read]
        for address, document, own, other in zip(pair, read, bags, bags[::-1], strict=True):
            extra = " ".join(f"{word}×{n}" for word, n in (own - other).most_common(8))
            print(f"{address} “{document.title}” {own.total()} words; its own: {extra}")
        print()


def disguised(number, document):
    vocabulary = document.text.split()
    text = re.sub(
        r"\S+",
        lambda w: dice.choice(vocabulary) if dice.random() < CHANGED else w[0],
        document.text,
    )
    paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines())
    title = dice.choice(TITLES).format(re.split(r" [-–—|] ", document.title)[0])
    page = f"<meta charset=utf-8><title>{html.escape(title)}</title>"
    page += dice.choice(TEMPLATES).format(text=paragraphs, **FURNITURE)
    url = f"http://digest.example/{number}"
    return url, extract(url, page.encode(), {"content-type": "text/html"})


def recall(folders, count):
    found = list(files(folders))
    originals = list(documents(dice.sample(found, min(count, len(found)))))
    pairs = [(original, disguised(n, original[1])) for n, original in enumerate(originals)]
    for batch in bulk.chunks((page for pair in pairs for page in pair), BATCH):
        record(batch)
    groups = dict(Print.objects.filter(group__isnull=False).values_list("pk", "group"))
    long = [(a, b) for (a, d), (b, _) in pairs if len(tokens.words(d.text)) >= SHORT_TEXT]
    missed = [a for a, b in long if groups.get(id_of(a), 0) != groups.get(id_of(b))]
    print(*(f"missed {url}" for url in missed), sep="\n")
    print(f"recall {1 - len(missed) / len(long):.3f} on {len(long)} pages", end="; ")
    print(f"{len(pairs) - len(long)} short ones left out")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--pairs", type=int, default=0)
    parser.add_argument("--disguise", type=int)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    dice.seed(arguments.seed)
    call_command("migrate", verbosity=0)
    if arguments.disguise:
        recall(arguments.folders, arguments.disguise)
    else:
        survey(arguments.folders, arguments.pairs)
