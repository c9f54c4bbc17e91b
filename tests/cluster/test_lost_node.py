import pytest

from portal.corpus.models import Change
from portal.index import engines
from portal.index.engine import EngineUnavailableError
from portal.search.request import SearchRequest
from portal.search.service import search
from tests.support.corpus import add_texts, catch_up
from tests.support.prose import prose
from tests.support.services import OpenSearchNode, opensearch_cluster


def walruses(numbers):
    return [(f"http://w{n}.example/", f"Walrus {n}", prose(n, 40)) for n in numbers]


def total():
    found = search(SearchRequest("walrus"))
    return found.total, found.partial


@pytest.mark.django_db
@pytest.mark.usefixtures("opensearch_url")
def test_a_dead_node_costs_nothing_with_replicas_and_is_owned_up_to_without(settings, client):
    if not OpenSearchNode.find():
        pytest.skip("OpenSearch is not on the PATH")
    with opensearch_cluster(2) as (survivor, victim):
        settings.OPENSEARCH_URL = f"{victim.url},{survivor.url}"
        settings.PREFIX = "replicated"
        add_texts(walruses(range(30)))
        settings.PREFIX, settings.OPENSEARCH_REPLICAS = "fragile", 0
        catch_up()
        survivor.ask("GET", "/_cluster/health?wait_for_status=green&timeout=100s")
        build = engines.current().live_build()

        victim.kill()
        settings.PREFIX = "replicated"
        assert [total() for _ in range(10)] == [(30, False)] * 10
        settings.PREFIX = "fragile"
        found, partial = total()
        assert partial
        assert 0 < found < 30
        assert client.get("/api/search?q=walrus").json()["partial"] is True
        with pytest.raises(EngineUnavailableError):
            add_texts(walruses(range(30, 40)))
        assert Change.objects.exists()

        victim.start()
        victim.wait()
        survivor.ask("GET", "/_cluster/health?wait_for_status=yellow&timeout=100s")
        catch_up()
        assert total() == (40, False)
        assert engines.current().live_build() == build
