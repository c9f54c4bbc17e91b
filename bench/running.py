"""A running portal: start-up, searches during a crawl, memory, a recrawl, and rest. Linux only.

    python bench/running.py small|large [MINUTES]

Eight clients search without a pause for MINUTES (10) while `up` crawls the miniweb again and again.
"""

import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

import waits
from driver import Portal, free_port, running

CLIENTS = 8
RESTING_SECONDS = 30


def family(pid: int) -> Iterator[int]:
    yield pid
    with suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from family(int(child))


def megabytes(pid: int) -> float:
    """Proportional set size, which counts shared memory once."""
    total = 0
    for member in family(pid):
        with suppress(OSError, IndexError):
            total += int(
                Path(f"/proc/{member}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
            )
    return total / 1000


def cpu_seconds(pid: int) -> float:
    stats = (Path(f"/proc/{member}/stat").read_text().split() for member in family(pid))
    return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def timed_crawl(portal: Portal, *arguments: str) -> float:
    start = time.perf_counter()
    portal.run("crawl", "--delay", "0", *arguments)
    return time.perf_counter() - start


def under_load(portal: Portal, pid: int, urls: list[str], minutes: float) -> None:
    queries, times, errors = waits.title_queries(portal, 5000), [], []
    deadline = time.monotonic() + 60 * minutes

    def search() -> None:
        while time.monotonic() < deadline:
            try:
                times.append(
                    waits.milliseconds(portal, waits.link("/search", q=random.choice(queries)))
                )
            except OSError as error:
                errors.append(error)

    def crawl() -> None:
        while time.monotonic() < deadline:
            # Without validators, every page is fetched and read whole.
            portal.run("shell", "-c", "Url.objects.update(etag='', last_modified='')")
            timed_crawl(portal, "--refresh", *urls)

    threads = [threading.Thread(target=job) for job in [crawl, *[search] * CLIENTS]]
    for thread in threads:
        thread.start()
    memory = []
    for _ in range(10):
        time.sleep(6 * minutes)
        memory.append(f"{megabytes(pid):.0f}")
    for thread in threads:
        thread.join()
    print(f"{len(times):,} searches during a crawl, {len(errors)} errors:", end=" ")
    print(f"median {median(times):.0f} ms, p95 {quantiles(times, n=20)[-1]:.0f} ms")
    print(f"memory of all processes, at each tenth of that time: {', '.join(memory)} MB")


def main(size: str, minutes: float) -> None:
    portal = Portal()
    portal.run("status")
    miniweb, options = str(Path(__file__).with_name("miniweb")), [size, "--port", str(free_port())]
    urls = subprocess.check_output([miniweb, "urls", *options], text=True).split()
    with running([miniweb, "serve", *options], urls[0], wait=600):
        first, again = timed_crawl(portal, *urls), timed_crawl(portal, "--refresh", *urls)
        print(f"crawl {first:.1f} s, recrawl with nothing changed {again:.1f} s")
        start = time.perf_counter()
        with portal.serving("up") as up:
            print(f"up answers in {time.perf_counter() - start:.1f} s")
            time.sleep(12)  # its processes are still starting
            before = cpu_seconds(up.pid)
            time.sleep(RESTING_SECONDS)
            share = (cpu_seconds(up.pid) - before) / RESTING_SECONDS
            print(f"at rest: {share:.1%} of a core, {megabytes(up.pid):.0f} MB", flush=True)
            under_load(portal, up.pid, urls, minutes)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]) if sys.argv[2:] else 10)
