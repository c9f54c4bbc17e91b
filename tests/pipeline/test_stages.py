import os

import pytest

from portal.corpus import links, repository
from portal.corpus.models import Arrival
from portal.frontier.sites import request
from portal.pipeline import studies
from tests.support.corpus import catch_up
from tests.support.servers import page
from tests.support.visits import deliver, row

URLS = [f"http://site.localhost/{name}" for name in ("a", "poison", "b")]


@pytest.fixture
def batch(site):
    for url in URLS:
        request(site, url)
        deliver(url, page(url))


def outcomes():
    return [(row(url).state, row(url).reason) for url in URLS]


def test_after_a_worker_died_only_the_page_that_kills_the_parser_is_refused(batch, monkeypatch):
    draft_of = studies.draft_of
    monkeypatch.setattr(
        studies,
        "draft_of",
        lambda url, *rest: os._exit(1) if "poison" in url else draft_of(url, *rest),
    )
    repository.claim()
    Arrival.objects.update(worker=None)  # as when the dead worker's row is deleted
    catch_up()
    assert outcomes() == [("indexed", ""), ("refused", "crashed"), ("indexed", "")]


def test_a_page_that_cannot_be_filed_does_not_stop_its_batch(batch, monkeypatch):
    replace = links.replace

    def fail_on_poison(link_sets):
        if row(URLS[1]).id in link_sets:
            raise ValueError
        return replace(link_sets)

    monkeypatch.setattr(links, "replace", fail_on_poison)
    catch_up()
    assert outcomes() == [("indexed", ""), ("refused", "crashed"), ("indexed", "")]
