import json
import stat

import pytest

from portal.frontier.models import State
from tests.support.servers import page


@pytest.fixture(scope="module")
def loaded(new_portal, tmp_path_factory):
    lines = [
        {"url": "https://birds.example/heron", "title": "Heron \x1b[2J", "text": "A wading bird."},
        "{not json",
        {"url": "https://birds.example/otter", "title": "", "text": "An otter is no bird."},
        {"title": "No address"},
    ]
    file = tmp_path_factory.mktemp("input") / "pages.jsonl"
    file.write_text("\n".join(n if isinstance(n, str) else json.dumps(n) for n in lines))
    portal = new_portal()
    portal.ingested = portal.run("ingest", file)
    return portal


def test_a_bad_line_is_reported_with_its_number_and_the_others_load(loaded):
    assert "line 2" in loaded.ingested.stderr
    assert "line 4" in loaded.ingested.stderr
    assert loaded.json("status")["pages"] == dict.fromkeys(State.values, 0) | {"indexed": 2}


def test_an_ingested_page_is_never_due(loaded):
    facts = loaded.inspect("birds.example/heron")
    assert (facts["state"], facts["next_crawl_at"], facts["flags"]) == ("indexed", None, [])
    assert facts["pagerank"] == pytest.approx(0.5)


def test_an_unknown_url_is_explained(loaded):
    assert loaded.inspect("https://other.example/")["state"] == "unknown"


def test_search_prints_results_that_cannot_steer_the_terminal(loaded):
    printed = loaded.run("search", "wading").stdout
    assert "https://birds.example/heron" in printed
    assert "\x1b" not in printed


def test_damaged_posting_lists_are_rebuilt_from_the_models(loaded):
    for file in (loaded.data / "index").glob("*/meta.json"):
        file.write_text("{")
    assert loaded.found("otter") == ["https://birds.example/otter"]


def test_the_secret_key_is_private(loaded):
    assert stat.S_IMODE((loaded.data / "secret-key").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["crawl", "htp://example.org"], "does not start with http"),
        (["up", "two words"], "is not a web address"),
        (["crawl"], "Name a site"),
        (["ingest", "missing.jsonl"], "is not a file"),
        (["export", "missing/pages.warc"], "Cannot write"),
    ],
)
def test_wrong_usage_gets_one_clear_line(loaded, arguments, complaint):
    done = loaded.run(*arguments, check=False)
    _data_folder, line = done.stderr.splitlines()
    assert done.returncode != 0
    assert complaint in line


@pytest.mark.parametrize(
    ("name", "value"), [("ALLOW_NETWORKS", "intranet"), ("DATABASE_URL", "mysql://localhost/db")]
)
def test_a_wrong_setting_is_named_in_one_line(new_portal, name, value):
    done = new_portal(**{name: value}).run("status", check=False)
    assert done.returncode != 0
    assert [f"BOREAL_{name}" in line for line in done.stderr.splitlines()] == [True]


def test_an_export_ingests_to_the_same_pages_and_dates(portal, new_portal, serve, tmp_path):
    site = serve({"/": page("Home", "heron", "/a"), "/a": page("A", "otter")})
    portal.crawl(site.url())
    portal.run("export", tmp_path / "pages.warc.gz")
    site.visits.clear()
    other = new_portal()
    other.run("ingest", tmp_path / "pages.warc.gz")
    assert other.json("search", "heron OR otter") == portal.json("search", "heron OR otter")
    assert site.visits == []


def test_max_pages_leaves_the_rest_queued(portal, serve):
    site = serve(
        {"/": page("Home", "", *(f"/{n}" for n in range(20))), "*": lambda v: page(v.path)}
    )
    assert "--max-pages was reached" in portal.crawl("--max-pages", "5", site.url())
    pages = portal.json("status")["pages"]
    assert (pages["indexed"], pages["queued"]) == (5, 16)


def test_a_full_disk_stops_the_crawl_with_a_message_and_the_next_one_finishes(portal, serve):
    site = serve({"/": page("Home", "heron")})
    portal.env["BOREAL_DISK_RESERVE_MB"] = str(10**12)
    done = portal.run("crawl", site.url(), check=False)
    assert done.returncode != 0
    assert "is full" in done.stderr
    del portal.env["BOREAL_DISK_RESERVE_MB"]
    portal.crawl(site.url())
    assert portal.found("heron") == [site.url()]
