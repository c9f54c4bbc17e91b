"""What is particular to OpenSearch. The rest of the suite says what any engine must do."""

import base64
import ssl
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from portal.index import engines, fields
from portal.index.engine import EngineUnavailableError
from portal.index.fields import Field
from portal.index.opensearch.client import Client
from portal.index.tree import NOTHING, AllOf, AnyOf, Terms
from tests.support.engines import entry
from tests.support.servers import Reply
from tests.support.waiting import free_port

EVERYTHING = AllOf(())


def found(engine, query=EVERYTHING):
    return sorted(page_id for page_id, _ in engine.reader().best(query, NOTHING, 100))


def indexes(settings):
    return Client(settings.OPENSEARCH_URL).read("GET", f"/{settings.PREFIX}.*/_settings")


def test_a_cluster_that_is_down_is_not_taken_for_a_missing_index(settings):
    settings.OPENSEARCH_URL = f"http://boreal:hunter2@127.0.0.1:{free_port()}"
    engine = engines.current()
    for attempt in engine.live_build, engine.reader().languages, lambda: engine.replace([]):
        with pytest.raises(EngineUnavailableError, match="refused") as raised:
            attempt()
        assert "hunter2" not in str(raised.value)


def test_a_node_that_is_down_is_passed_over(opensearch, settings):
    dead = [f"http://127.0.0.1:{free_port()}" for _ in range(2)]
    settings.OPENSEARCH_URL = f"{dead[0]}, {settings.OPENSEARCH_URL},{dead[1]},"
    engine = engines.current()
    engine.replace([entry(1)])
    assert [found(engine) for _ in range(6)] == [[1]] * 6


def test_credentials_come_from_the_url_and_the_certificate_is_checked(
    settings, serve, certificate, monkeypatch
):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    node = serve({"*": Reply("{}", headers={"Content-Type": "application/json"})}, tls=context)
    settings.OPENSEARCH_URL = f"https://stranger:x@127.0.0.1:{node.port}"
    with pytest.raises(EngineUnavailableError, match="certificate"):
        engines.current().live_build()

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    settings.OPENSEARCH_URL = f"https://boreal:a%2Cb%40c@127.0.0.1:{node.port}"
    assert engines.current().live_build() is None
    [visit] = node.visits
    assert visit.headers["authorization"] == f"Basic {base64.b64encode(b'boreal:a,b@c').decode()}"


def test_the_index_has_the_shards_and_replicas_of_the_settings(opensearch_url, settings):
    settings.OPENSEARCH_SHARDS, settings.OPENSEARCH_REPLICAS = 5, 2
    engines.current().replace([])
    [index] = (about["settings"]["index"] for about in indexes(settings).values())
    assert (index["number_of_shards"], index["auto_expand_replicas"]) == ("5", "0-2")


def test_pages_that_are_refused_make_the_write_fail(opensearch):
    opensearch.replace([])
    with pytest.raises(EngineUnavailableError, match="refused 1 pages"):
        opensearch.update([entry(1), replace(entry(2), crawled="never"), entry(3)], removed=[])


def test_a_term_too_long_for_lucene_does_not_keep_its_page_out(opensearch):
    opensearch.replace([entry(1, f"{'é' * 20_000} fox", places=f"/{'a' * 300} {'b' * 40_000}")])
    assert found(opensearch, Terms(Field.WORDS, ("fox",))) == [1]
    assert found(opensearch, Terms(Field.PLACES, (f"/{'a' * 300}",))) == [1]


def test_past_the_limit_of_clauses_the_heaviest_words_still_score(opensearch):
    opensearch.replace([entry(1, "w1"), entry(2, "w2999")])
    scoring = AnyOf(tuple(Terms(Field.WORDS, (f"w{n}",), n + 1) for n in range(3000)))
    assert [page_id for page_id, _ in opensearch.reader().best(EVERYTHING, scoring, 9)] == [2, 1]
    assert list(opensearch.reader().scores([scoring], [2])[0]) == [2]


def test_portals_that_share_a_cluster_leave_each_other_alone(opensearch, settings):
    settings.PREFIX += "-2"
    neighbour = engines.current()
    neighbour.replace([entry(2)])
    opensearch.replace([entry(1)])
    opensearch.replace([entry(3)])
    assert (found(opensearch), found(neighbour)) == ([3], [2])


def test_an_index_of_another_version_is_not_searched_but_replaced(
    opensearch, settings, monkeypatch
):
    opensearch.replace([entry(1)])
    monkeypatch.setattr(fields, "VERSION", fields.VERSION + 1)
    assert opensearch.live_build() is None
    with pytest.raises(EngineUnavailableError, match="another version"):
        found(opensearch)
    opensearch.replace([entry(2)])
    assert found(opensearch) == [2]
    assert len(indexes(settings)) == 1


def test_a_late_writer_reaches_neither_a_live_build_nor_an_abandoned_one(opensearch, settings):
    abandoned, build = opensearch.begin_build(), opensearch.begin_build()
    opensearch.fill(build, [entry(1)])
    opensearch.switch_to(build)
    opensearch.switch_to(build)
    for late in abandoned, build:
        with pytest.raises(EngineUnavailableError):
            opensearch.fill(late, [entry(2)])
    assert (found(opensearch), opensearch.live_build()) == ([1], build)
    assert len(indexes(settings)) == 1


def test_no_search_fails_or_comes_short_while_the_index_is_replaced(opensearch):
    entries = [entry(page_id) for page_id in range(1, 9)]
    opensearch.replace(entries)
    with ThreadPoolExecutor(1) as pool:
        replacing = pool.submit(lambda: [opensearch.replace(entries) for _ in range(8)])
        while not replacing.done():
            assert len(found(opensearch)) == len(entries)
    replacing.result()
