"""Leasing from a large frontier, and crawling many slow hosts politely.

    python bench/frontier.py leasing URLS HOSTS
    python bench/frontier.py hosts

`hosts` serves 500 sites on loopback that take 200 ms to answer, and counts the pages that a crawl
with the default pause fetches in 20 seconds.
"""

import asyncio
import os
import random
import string
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from driver import COMMAND, Portal, free_port

HOSTS, LATENCY, WARMING, MEASURING = 500, 0.2, 25, 20


def leasing(urls: int, hosts: int) -> None:
    import django

    django.setup()
    from portal.frontier import schedule, sites, turns
    from portal.frontier.models import FIRST_VISIT, Site, Url
    from portal.operations.installation import prepare_database
    from portal.runtime import bulk, processes

    prepare_database()
    made = [sites.new_site(f"http://h{n}.example/", Site.Source.OPERATOR) for n in range(hosts)]
    Site.objects.bulk_create(made)
    rows = (
        (n, f"{made[n % hosts].start_url}{n}", made[n % hosts].id, n % 7, FIRST_VISIT)
        for n in range(urls)
    )
    for chunk in bulk.chunks(rows, 500_000):
        bulk.insert(Url, ["id", "address", "site", "depth", "due_at"], chunk)
    schedule.update_sites([site.id for site in made])

    me, times = processes.join("crawler"), []
    for _ in range(200):
        start = time.perf_counter()
        taken = turns.take(me, 50, of_runs_only=False)
        turns.finish(me, taken)
        if taken:
            times.append((time.perf_counter() - start) / len(taken) * 1e3)
    print(f"{urls:,} URLs on {hosts:,} hosts: {median(times):.2f} ms to take and give back a turn")


async def many_hosts() -> None:
    dice, answered = random.Random(0), []
    words = ["".join(dice.choices(string.ascii_lowercase, k=6)) for _ in range(20_000)]

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while line := await reader.readline():
            await reader.readuntil(b"\r\n\r\n")
            await asyncio.sleep(LATENCY)
            status, body = "404 Not Found", ""
            if b"robots.txt" not in line and b"sitemap" not in line:
                links = "".join(f'<a href="/{w}">{w}</a> ' for w in dice.choices(words[:300], k=20))
                text = " ".join(dice.choices(words, k=300))
                status, body = "200 OK", f"<title>{text[:20]}</title><p>{text}<p>{links}"
                answered.append(time.monotonic())
            head = f"HTTP/1.1 {status}\r\nContent-Type: text/html; charset=utf-8"
            writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError, OSError, EOFError):  # the crawl is cut off
            await answer(reader, writer)

    portal, port = Portal(), free_port()
    portal.run("status")
    server = await asyncio.start_server(serve, "127.0.0.1", port, backlog=2 * HOSTS)
    urls = [f"http://h{n}.localhost:{port}/" for n in range(HOSTS)]
    crawl = await asyncio.create_subprocess_exec(*COMMAND, "crawl", *urls, env=portal.env)
    await asyncio.sleep(WARMING)
    before = len(answered)
    await asyncio.sleep(MEASURING)
    print(f"{HOSTS} hosts: {(len(answered) - before) / MEASURING:.0f} pages a second")
    server.close()
    crawl.terminate()
    await crawl.wait()


if __name__ == "__main__":
    if sys.argv[1] == "hosts":
        asyncio.run(many_hosts())
    else:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(BOREAL_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="portal.settings")
            sys.path[0] = str(Path(__file__).parent.parent)
            leasing(int(sys.argv[2]), int(sys.argv[3]))
