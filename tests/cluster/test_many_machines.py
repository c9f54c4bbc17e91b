"""PostgreSQL, Redis and OpenSearch, with each role on a machine of its own."""

import json
import os
import signal
import time
import urllib.error
from contextlib import ExitStack
from itertools import pairwise

import psycopg
import pytest

from tests.support.prose import prose
from tests.support.servers import page
from tests.support.waiting import free_port, wait_until

HOSTS, PAGES, PAUSE = 8, 20, 0.4
CLOCK_NOISE = 0.05


@pytest.fixture
def sql(database_url):
    with psycopg.connect(database_url, autocommit=True) as connection:
        yield lambda statement: connection.execute(statement).fetchall()


def star(host):
    paths = [f"/{number}" for number in range(1, PAGES)]
    pages = {path: page(path, f"walrus {prose(f'{host}{path}', 60)}") for path in paths}
    return pages | {"/": page("Home", f"walrus {prose(host, 60)}", *paths)}


def ingest(portal, tmp_path, numbers, **options):
    pages = ({"url": f"http://w{n}.example/", "title": "Walrus", "text": prose(n)} for n in numbers)
    (tmp_path / "pages.jsonl").write_text("\n".join(map(json.dumps, pages)))
    return portal.run("ingest", tmp_path / "pages.jsonl", **options)


def test_two_crawlers_share_the_hosts_and_one_takes_over_from_the_other(machine, serve, sql):
    sites = [serve(star(host), name=f"host{host}.localhost") for host in range(HOSTS)]
    web = machine()
    with ExitStack() as roles:
        roles.enter_context(web.up("--processes", 1, command="serve"))
        crawlers = [roles.enter_context(machine().running("crawler")) for _ in range(2)]
        others = [
            roles.enter_context(machine().running(*role))
            for role in (["worker", "--processes", 1], ["worker", "--processes", 1], ["scheduler"])
        ]
        wait_until(lambda: len(sql("SELECT FROM runtime_process WHERE role = 'crawler'")) == 2)
        wait_until(lambda: len(sql("SELECT FROM runtime_process WHERE role = 'worker'")) == 2)
        urls = [site.url() for site in sites]
        crawl = roles.enter_context(machine().running("crawl", "--delay", PAUSE, *urls))

        holding = "SELECT name, crawler_id FROM frontier_host WHERE crawler_id IS NOT NULL"
        wait_until(lambda: sum(len(site.visits) for site in sites) > 5 * HOSTS)
        wait_until(lambda: len({crawler for _, crawler in sql(holding)}) == 2)
        os.killpg(crawlers[0].pid, signal.SIGKILL)
        killed_at = time.time()
        orphans = {host for host, crawler in sql(holding) if f"-{crawlers[0].pid}-" in crawler}

        assert crawl.wait(180) == 0, crawl.log.read_text()
        assert web.api("walrus")["total"] == HOSTS * PAGES
        for process in crawlers[1], *others:
            assert "Traceback" not in process.log.read_text()

    for host, site in enumerate(sites):
        times = [visit.at for visit in site.visits]
        assert min(later - earlier for earlier, later in pairwise(times)) > PAUSE - CLOCK_NOISE
        assert max(later - earlier for earlier, later in pairwise(times)) < 60
        # What the dead crawler had fetched and not yet stored is all that is asked for again.
        again = len(site.paths) - len(set(site.paths))
        assert again <= (2 if f"host{host}.localhost" in orphans else 0), site.paths
    assert any(visit.at > killed_at + 10 for site in sites for visit in site.visits)


def test_an_engine_that_is_down_gives_a_503_and_indexing_catches_up(machine, tmp_path):
    ingest(machine(), tmp_path, range(3))
    cut_off = machine(OPENSEARCH_URL=f"http://127.0.0.1:{free_port()}")
    failed = ingest(cut_off, tmp_path, range(3, 8), check=False)
    assert failed.returncode == 1
    assert "Traceback" not in failed.stderr
    with cut_off.up("--processes", 1, command="serve"):
        with pytest.raises(urllib.error.HTTPError) as refusal:
            cut_off.get("/search", q="walrus")
        assert refusal.value.code == 503

    web = machine()
    with web.up("--processes", 1, command="serve"):
        assert web.api("walrus")["total"] == 3
        with machine().running("worker", "--processes", 1), machine().running("scheduler"):
            wait_until(lambda: web.api("walrus")["total"] == 8)


def test_reindex_outlives_its_worker_and_its_messages_while_searches_go_on(
    machine, tmp_path, sql, redis
):
    web, operator = machine(), machine()
    ingest(operator, tmp_path, range(400))
    words = sql("SELECT folded, pages FROM corpus_word ORDER BY 1")
    sql("UPDATE corpus_page SET title = 'Narwhal' RETURNING 1")

    def found(word):
        return web.api(word)["total"]

    with ExitStack() as roles:
        roles.enter_context(web.up("--processes", 1, command="serve"))
        doomed = roles.enter_context(machine().running("worker", "--processes", 1))
        wait_until(lambda: sql("SELECT FROM runtime_process WHERE role = 'worker'"))
        reindex = roles.enter_context(operator.running("reindex"))
        wait_until(lambda: sql("SELECT FROM pipeline_span WHERE worker_id IS NOT NULL"))
        os.killpg(doomed.pid, signal.SIGKILL)
        redis.client().flushall()
        assert sql("SELECT FROM pipeline_span")
        # As if half a minute of silence had passed.
        sql("UPDATE runtime_process SET seen_at = '2000-01-01' WHERE role = 'worker' RETURNING 1")
        while reindex.poll() is None:
            assert found("walrus OR narwhal") == 400
            time.sleep(0.2)
        assert reindex.returncode == 0, reindex.log.read_text()
        assert (found("narwhal"), found("walrus")) == (400, 0)

        sql("UPDATE corpus_word SET pages = 7 RETURNING 1")
        sql("UPDATE corpus_pagetext SET digest = 0 RETURNING 1")
        operator.run("reindex", "--extract", "--lexicon")
        assert (found("narwhal"), found("walrus")) == (0, 400)
        assert sql("SELECT folded, pages FROM corpus_word ORDER BY 1") == words
