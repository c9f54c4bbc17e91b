"""Time the operator's screens on a made-up frontier of a million URLs and 50,000 sites.

    python bench/dashboard.py FOLDER [--plans]

FOLDER is a data folder for this alone. It is filled on the first run, and reused afterwards.
"""

import argparse
import os
import random
import statistics
import sys
import time
from datetime import timedelta
from pathlib import Path

import django

SITES, URLS = 50_000, 1_000_000
LARGEST_SITE = "site1.example"  # holds a quarter of the URLs
SITES_VISITED_IN_AN_HOUR = 5000
STATES = ["indexed"] * 14 + ["queued"] * 3 + ["duplicate", "gone", "error"]
ANSWERS = ["ok"] * 5 + ["unchanged"] * 6 + ["redirect", "4xx", "5xx", "none"]
RUNS = 5
SLOW_QUERY_SECONDS = 0.02


def fill() -> None:
    from django.utils import timezone

    from portal.frontier.models import Site, Url, VisitCount
    from portal.frontier.sites import new_site
    from portal.net.urls import id_of
    from portal.runtime import bulk

    rng, now = random.Random(1), timezone.now()
    sites = [
        new_site(
            f"https://site{n}.example/",
            Site.Source.OPERATOR,
            due_at=now + timedelta(seconds=rng.randint(-100, 100_000)),
            over_budget=n % 97 == 0,
            put_off_reason="" if n % 31 else "timeout",
        )
        for n in range(SITES)
    ]
    owners = (rng.choice(sites) if n % 4 else sites[1] for n in range(URLS))
    places = ((s.id, f"{s.start_url}folder{n % 49}/page-{n}.html") for n, s in enumerate(owners))
    urls = ((id_of(address), address, site, rng.choice(STATES)) for site, address in places)
    hour = now.replace(minute=0, second=0, microsecond=0)
    visits = (
        (site.id, hour - timedelta(hours=ago), rng.choice(ANSWERS), rng.randint(1, 5))
        for ago in range(48)
        for site in rng.sample(sites, SITES_VISITED_IN_AN_HOUR)
    )
    with bulk.writing():
        Site.objects.bulk_create(sites)
        for chunk in bulk.chunks(urls, 100_000):
            bulk.insert(Url, ["id", "address", "site", "state"], chunk)
        bulk.insert(VisitCount, ["site", "hour", "answer", "count"], visits)


def measure(show_plans: bool) -> None:
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from portal.net.urls import id_of

    client = Client(headers={"host": "localhost"})
    operator, _ = User.objects.get_or_create(username="bench", is_staff=True, is_superuser=True)
    client.force_login(operator)
    largest, sites, urls = (
        id_of(f"{LARGEST_SITE}/"),
        "/admin/frontier/site/",
        "/admin/frontier/url/",
    )
    paths = [
        *("/admin/", "/healthz", "/metrics"),
        *(sites + rest for rest in ("", "?page=500", f"?q={LARGEST_SITE}", f"{largest}/")),
        *(urls + rest for rest in ("", "?state=gone&page=150", f"?site={largest}&state=error")),
        *(f"{urls}?q={place}" for place in ("site7.example", f"{LARGEST_SITE}/nowhere")),
    ]
    print("median ms: CPU of this process, clock")
    for path in paths:
        times = []
        for _ in range(RUNS):
            with CaptureQueriesContext(connection) as queries:
                cpu, clock = time.process_time(), time.perf_counter()
                status = client.get(path).status_code
                times.append((time.process_time() - cpu, time.perf_counter() - clock))
        cpu, clock = (1000 * statistics.median(column) for column in zip(*times, strict=True))
        print(f"{cpu:6.0f} {clock:6.0f}  {status}  {len(queries):2} queries  {path}")
        for query in list(queries) if show_plans else ():
            if float(query["time"]) > SLOW_QUERY_SECONDS:
                with connection.cursor() as cursor:
                    cursor.execute(f"{connection.ops.explain_query_prefix()} {query['sql']}")
                    print(f"{'':15}{query['time']} s", *(row[-1] for row in cursor), sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--plans", action="store_true", help="show the slow queries' plans")
    options = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).parents[1]))
    os.environ.update(BOREAL_DATA_DIR=str(options.folder), DJANGO_SETTINGS_MODULE="portal.settings")
    django.setup()

    from portal.frontier.models import Site
    from portal.operations.installation import prepare_database

    prepare_database()
    if not Site.objects.exists():
        fill()
    measure(options.plans)


if __name__ == "__main__":
    main()
