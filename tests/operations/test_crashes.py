"""kill -9 at any moment loses nothing."""

import contextlib
import os
import random
import shutil
import signal
import time
from collections import Counter

from tests.support.processes import descendants
from tests.support.servers import Reply, page
from tests.support.waiting import wait_until

KILLS = 30
PAGES = 1200


def web(rng):
    """Pages in a tree with cross-links. Every tenth is a copy of the one before."""
    words = ["".join(rng.choices("abcdefghilmnoprstu", k=7)) for _ in range(5000)]
    pages, text = {}, ""
    for n in range(PAGES):
        text = text if n % 10 == 9 else " ".join(rng.choices(words, k=150))
        links = [*range(4 * n + 1, min(4 * n + 5, PAGES)), rng.randrange(PAGES)]
        html = page(text[:30], text, *(f"/{target or ''}" for target in links))
        pages[f"/{n or ''}"] = Reply(html, seconds=0.02)
    return pages


def contents(portal):
    urls = portal.rows("SELECT id, address, target FROM frontier_url WHERE kind = 'page'")
    groups = {}
    for url_id, address, target in urls:
        groups.setdefault(target or url_id, set()).add(address)
    return {
        "pages": sorted(portal.rows("SELECT address, title, word_count FROM corpus_page")),
        "responses": portal.rows("SELECT count(*) FROM corpus_response"),
        "links": sorted(portal.rows("SELECT source_id, endorsed, anchors FROM corpus_outlinks")),
        "anchors": sorted(portal.rows("SELECT * FROM corpus_anchor")),
        "copies": sorted(map(sorted, groups.values())),
        "searchable": portal.json("search", "filetype:html")["total"],
    }


def kill(pids):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def test_thirty_kills_leave_the_same_index_as_none(new_portal, serve):
    rng = random.Random(8)
    site = serve(web(rng))
    calm, shaken = new_portal(), new_portal()
    calm.crawl(site.url())
    site.visits.clear()

    kills = 0
    while kills < KILLS:
        with shaken.running("crawl", "--delay", "0", site.url()) as crawl:
            while kills < KILLS and crawl.poll() is None:
                # Spread over the whole crawl, the last ones while it settles.
                share = min((kills + rng.random()) / (KILLS - 3), 1) * PAGES
                wait_until(lambda: len(set(site.paths)) >= share)  # noqa: B023
                time.sleep(rng.random() / 20)
                family = [crawl.pid, *descendants(crawl.pid)]
                kill(family if rng.random() < 0.1 else [rng.choice(family)])
                kills += 1
                if rng.random() < 0.2:
                    shutil.rmtree(shaken.data / "broker", ignore_errors=True)
                time.sleep(0.1)
    shaken.crawl(site.url())

    expected = contents(calm)
    assert (len(expected["pages"]), expected["searchable"]) == (PAGES, PAGES * 9 // 10)
    assert contents(shaken) == expected


def test_at_most_200_pages_are_fetched_again_after_a_kill(portal, serve):
    site = serve(web(random.Random(1)))
    with portal.running("crawl", "--delay", "0", site.url()) as crawl:
        wait_until(lambda: len(site.visits) > PAGES / 2)
        kill([crawl.pid, *descendants(crawl.pid)])
    portal.crawl(site.url())
    fetches = Counter(site.paths)
    assert fetches.keys() >= site.pages.keys()
    assert fetches.total() - len(fetches) <= 200
