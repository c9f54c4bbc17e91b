"""Crawls the small miniweb on many machines under search load, while its parts are killed.

    .venv/bin/python -m bench.cluster

It starts PostgreSQL, Redis and three OpenSearch nodes, and needs `opensearch` on the PATH. The
pages are compared with those of an undisturbed crawl on the embedded parts. The status is 1 if a
page is lost, a search fails, or two crawlers were on one host at once.
"""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle, groupby, pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psycopg

from bench.driver import COMMAND, Portal, free_port, running
from tests.support.services import OpenSearchNode, all_three
from tests.support.waiting import wait_until

BENCH = Path(__file__).parent
LOGS = Path(os.environ.get("MINIWEB_DIR", Path.home() / ".cache" / "miniweb"))
PAUSE = 0.02  # between two requests to a host
SEARCH_PAUSE = 0.2
LONGEST_CRAWL = 1800
PAGES = "SELECT address FROM corpus_page"
SEARCHABLE = "SELECT FROM corpus_page WHERE reach != 2 AND standing != 2"


class Request(NamedTuple):
    at: float
    host: str
    path: str
    crawler: str


def requests_in(log: Path) -> list[Request]:
    rows = (line.split(" ", 5) for line in log.read_text().split("\n")[:-1])
    return [Request(float(at), host, path, agent) for at, host, _, _, path, agent in rows]


def handovers(requests: list[Request]) -> tuple[list[float], int]:
    """The pause at each change of crawler on a host, and how often one came back to a host.

    The crawlers change once, by a death, so none has cause to come back.
    """
    by_host = defaultdict(list)
    for request in sorted(requests):
        by_host[request.host].append(request)
    pauses, returns = [], 0
    for visits in by_host.values():
        pauses += [b.at - a.at for a, b in pairwise(visits) if a.crawler != b.crawler]
        stints = [crawler for crawler, _ in groupby(visit.crawler for visit in visits)]
        returns += len(stints) - len(set(stints))
    return pauses, returns


@contextmanager
def role(machine: Portal, *arguments: str) -> Iterator[subprocess.Popen]:
    process = subprocess.Popen([*COMMAND, *arguments], env=machine.env, start_new_session=True)
    try:
        yield process
    finally:
        kill(process)


def kill(process: subprocess.Popen) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def kill_the_cluster_manager(nodes: list[OpenSearchNode]) -> None:
    [manager] = nodes[0].ask("GET", "/_cat/cluster_manager?format=json")
    next(node for node in nodes if node.name == manager["node"]).kill()


@contextmanager
def searching(web: Portal) -> Iterator[Counter[str]]:
    outcomes, over = Counter[str](), threading.Event()
    items = map(json.loads, (BENCH / "known-items.jsonl").read_text().splitlines())

    def search() -> None:
        for item in cycle(items):
            try:
                outcomes["partial" if web.search(item["query"]).get("partial") else "whole"] += 1
            except Exception as error:
                outcomes["failed"] += 1
                print(f"A search failed: {error!r}")
            if over.wait(SEARCH_PAUSE):
                return

    thread = threading.Thread(target=search)
    thread.start()
    try:
        yield outcomes
    finally:
        over.set()
        thread.join()


def crawl_undisturbed(urls: list[str]) -> set[tuple[str]]:
    portal = Portal()
    portal.run("crawl", "--delay", "0", *urls)
    with closing(sqlite3.connect(portal.data / "boreal.sqlite3")) as database:
        return set(database.execute(PAGES))


def crawl_disturbed(stack: ExitStack, urls: list[str], log: Path, expected: set) -> bool:
    redis, nodes, shared = stack.enter_context(all_three(nodes=3))
    database = stack.enter_context(psycopg.connect(shared["BOREAL_DATABASE_URL"], autocommit=True))

    def rows(sql: str) -> list[tuple]:
        return database.execute(sql).fetchall()

    def start(name: str, *arguments: str) -> subprocess.Popen:
        # A crawler's User-Agent has this URL, which tells them apart in the servers' log.
        machines.append(Portal(**shared, BOREAL_PUBLIC_URL=f"http://{name}.localhost"))
        return stack.enter_context(role(machines[-1], *arguments))

    shared["BOREAL_SECRET_KEY"] = os.urandom(32).hex()
    machines = [web := Portal(**shared)]
    web.run("reindex")
    [(empty_size,)] = rows("SELECT pg_database_size(current_database())")
    stack.enter_context(web.serving("serve", "--processes", "1"))
    crawlers = [start(f"crawler-{n}", "crawler") for n in range(2)]
    workers = [start(f"worker-{n}", "worker", "--processes", "1") for n in range(2)]
    start("scheduler", "scheduler")
    ready = "SELECT FROM runtime_process WHERE role IN ('crawler', 'worker')"
    wait_until(lambda: len(rows(ready)) == 4)

    blows: list[tuple[float, str, Callable[[], None]]] = [
        (0.15, "A crawler is killed", lambda: kill(crawlers[0])),
        (0.30, "OpenSearch's cluster manager is killed", lambda: kill_the_cluster_manager(nodes)),
        (0.45, "A worker is killed", lambda: kill(workers[0])),
        (0.60, "Redis is killed, and starts empty", redis.restart),
    ]
    earlier, began = len(requests_in(log)), time.monotonic()
    with searching(web) as searches:
        crawl = start("operator", "crawl", "--delay", str(PAUSE), *urls)
        for share, news, strike in blows:
            due = f"SELECT FROM corpus_page OFFSET {int(share * len(expected))} LIMIT 1"
            wait_until(lambda: rows(due) or crawl.poll() is not None, LONGEST_CRAWL)  # noqa: B023
            strike()
            print(f"{time.monotonic() - began:.0f} s: {news}.", flush=True)
        crawl.wait(LONGEST_CRAWL)
    time.sleep(2)  # nginx writes its log each second

    pages, searchable = set(rows(PAGES)), len(rows(SEARCHABLE))
    found = sum(web.search(f"site:{urlsplit(url).netloc}")["total"] for url in urls)
    requests = requests_in(log)[earlier:]
    pauses, returns = handovers(requests)
    again = len(requests) - len({(request.host, request.path) for request in requests})
    print(f"Pages: {len(pages)} stored, {len(expected - pages)} lost, {again} fetched again")
    print(f"Index: {found} of {searchable} searchable pages")
    print(f"Searches: {searches['whole']} whole, {searches['partial']} partial,", end=" ")
    print(f"{searches['failed']} failed")
    print(
        f"Hosts: {len(pauses)} taken over, after {sorted(round(p, 1) for p in pauses)} s;", end=" "
    )
    print(f"{returns} returns of an earlier crawler")

    [(size,)] = rows("SELECT pg_database_size(current_database())")
    print(f"PostgreSQL: {(size - empty_size) / len(pages):,.0f} bytes for each stored page")
    print(f"OpenSearch: {index_size(nodes) / found:,.0f} bytes for each indexed page, in one copy")
    return all(
        [
            crawl.returncode == 0 and pages >= expected and found == searchable,
            searches["whole"] > 0 and searches["failed"] == 0,
            pauses and min(pauses) >= PAUSE and returns == 0,
        ]
    )


def index_size(nodes: list[OpenSearchNode]) -> int:
    """Once merged, as a large index mostly is: young segments also hold each page whole."""
    for node in nodes:
        with suppress(OSError):
            node.ask("POST", "/_forcemerge?max_num_segments=1")
            node.ask("POST", "/_refresh")
            segments = node.ask("GET", "/_cat/segments?format=json&bytes=b")
            return sum(int(segment["size"]) for segment in segments if segment["prirep"] == "p")
    raise SystemExit("No OpenSearch node answers.")


def main() -> None:
    miniweb, port = str(BENCH / "miniweb"), str(free_port())
    urls = subprocess.check_output([miniweb, "urls", "small", "--port", port], text=True).split()
    with ExitStack() as stack:
        stack.enter_context(running([miniweb, "serve", "small", "--port", port], urls[0], wait=600))
        expected = crawl_undisturbed(urls)
        passed = crawl_disturbed(stack, urls, LOGS / f"access-{port}.log", expected)
    print("Passed." if passed else "FAILED.")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
