"""Times the pages that people wait for, over HTTP, on the corpus of a data folder.

    python bench/waits.py FOLDER

It adds a staff account and a proven site to the folder, so give it a copy.
"""

import random
import re
import sqlite3
import sys
import time
import urllib.parse
import urllib.request
from collections import Counter
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from driver import OPENER, Portal

SIGN_IN = """
from django.db.models import Count
from django.test import Client
user = User.objects.get_or_create(username="bench", is_staff=True, is_superuser=True)[0]
site = Site.objects.annotate(size=Count("pages")).latest("size")
claim = Claim.objects.get_or_create(user=user, folder=site.start_url, is_proven=True)[0]
client = Client()
client.force_login(user)
print(claim.id, client.cookies["sessionid"].value)
"""

dice = random.Random(0)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}", text.lower())


def run_of(some: list[str], length: int) -> str:
    start = dice.randrange(max(1, len(some) - length + 1))
    return " ".join(some[start : start + length])


def link(path: str, **parameters: object) -> str:
    return f"{path}?{urllib.parse.urlencode(parameters)}"


def title_queries(portal: Portal, count: int) -> list[str]:
    with closing(sqlite3.connect(portal.data / "boreal.sqlite3")) as database:
        # Ids are hashes, so the first are a fair sample.
        rows = database.execute("SELECT title FROM corpus_page ORDER BY url_id LIMIT ?", [count])
        return list({run_of(words(title), dice.randint(1, 3)): 0 for (title,) in rows if title})


def searches(portal: Portal) -> dict[str, list[str]]:
    titles = title_queries(portal, 300)
    answers = {query: portal.search(query) for query in titles[:60]}
    results = [(query, a["results"][0]) for query, a in answers.items() if a["results"]]
    texts = [words(r["snippet"]) for answer in answers.values() for r in answer["results"]]
    commonest = [word for word, _ in Counter(w for t in texts for w in set(t)).most_common(150)]
    common = [word for word in commonest if len(word) > 4][:30]
    texts = dice.sample([text for text in texts if len(text) > 15], 30)
    queries = {
        "title words": titles[60:],
        "commonest words": commonest[:30],
        "phrases": [f'"{run_of(text, dice.randint(2, 4))}"' for text in texts],
        "OR of three": [" OR ".join(dice.sample(common, 3)) for _ in common],
        "word*": [f"{word[:3]}*" for word in common],
        "filters": [f"{word} lang:en -filetype:pdf after:2020-01-01" for word in common],
        "long questions": [f"how do I {run_of(text, 14)}?" for text in texts],
    }
    folders = [
        re.search(r'href="(/search[^"]*folder=[^"]*)"', portal.get("/search", q=query))
        for query, answer in answers.items()
        if answer["folders"]
    ]
    return {name: [link("/search", q=q) for q in some] for name, some in queries.items()} | {
        "page 50": [link("/search", q=word, page=50) for word in common],
        "a folder": [found[1].replace("&amp;", "&") for found in folders if found],
        "the map": [link("/search", q=word, view="map") for word in common],
        "cached copy": [link("/cached", q=query, url=result["url"]) for query, result in results],
        "why": [link("/why", q=query, url=result["url"]) for query, result in results],
        "completion": [link("/suggest", q=query[: dice.randint(2, 12)]) for query in titles],
    }


def milliseconds(portal: Portal, path: str, session: str = "") -> float:
    request = urllib.request.Request(portal.url + path, headers={"Cookie": f"sessionid={session}"})
    start = time.perf_counter()
    with OPENER.open(request) as reply:
        reply.read()
        assert reply.url == request.full_url, f"{path} led to {reply.url}"
    return (time.perf_counter() - start) * 1e3


def report(portal: Portal) -> None:
    claim, session = portal.run("shell", "-v0", "-c", SIGN_IN).split()
    console = f"/webmasters/sites/{claim}/"
    staff = {
        "review queue": ["/admin/review/case/"],
        "console": [console, f"{console}pages", f"{console}broken-links"],
        "dashboard": ["/admin/"],
        "admin lists": ["/admin/frontier/site/", "/admin/frontier/url/"],
    }
    with portal.serving():
        for name, paths in (searches(portal) | {n: p * 10 for n, p in staff.items()}).items():
            times = [milliseconds(portal, path, session) for path in paths]
            p95 = quantiles(times, n=20, method="inclusive")[-1]
            print(f"{name:16} median {median(times):6.1f} ms, p95 {p95:6.1f} ms", flush=True)


if __name__ == "__main__":
    existing = Portal(BOREAL_DATA_DIR=sys.argv[1])
    existing.data = Path(sys.argv[1])
    report(existing)
