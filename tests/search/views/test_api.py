from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest

from portal.search.views import api
from tests.support.corpus import add_texts

ATOM = {"": "http://www.w3.org/2005/Atom"}

pytestmark = pytest.mark.django_db


def test_the_answer_has_the_documented_form(client):
    crawled = datetime(2026, 8, 3, 10, 30, 5, 123, tzinfo=UTC)
    text = "The otter swims in the river, and it is hunting for the fish that live there."
    add_texts([("https://a.example/", "Otters & co", text)], fetched_at=crawled)
    assert client.get("/api/search?q=otter").json() == {
        "query": "otter",
        "total": 1,
        "page": 1,
        "suggestion": None,
        "results": [
            {
                "url": "https://a.example/",
                "title": "Otters & co",
                "snippet": text,
                "crawled_at": "2026-08-03T10:30:05Z",
                "language": "en",
            }
        ],
        "folders": [],
    }


def test_the_api_the_feed_and_the_page_run_the_same_search(mercury, client):
    answer = client.get("/api/search?q=mercury&per_page=500").json()
    assert [result["url"] for result in answer["results"]] == mercury.every_url()

    folders = [each for top in answer["folders"] for each in (top, *top["children"])]
    shown = [text for text in mercury.texts("a.folder") if not text.startswith("Other")]
    assert [f"{folder['label']} {folder['count']}" for folder in folders] == shown
    assert folders[0]["urls"] == mercury.follow("a.folder").every_url()

    feed = ElementTree.fromstring(mercury.follow("a", "Atom feed").response.content)
    assert [link.get("href") for link in feed.findall("entry/link", ATOM)] == mercury.urls


@pytest.mark.parametrize(
    ("method", "parameters", "status", "code"),
    [
        ("get", {}, 400, "missing_query"),
        ("get", {"q": "x" * 1001}, 400, "query_too_long"),
        ("post", {"q": "otter"}, 405, "wrong_method"),
    ],
)
def test_errors_are_json(client, method, parameters, status, code):
    response = getattr(client, method)("/api/search", parameters)
    assert (response.status_code, response.json()["error"]) == (status, code)


def test_each_visitor_has_a_rate_limit_that_feeds_share(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(api, "SEARCHES_A_MINUTE", 2)

    def status(path, visitor="192.0.2.77"):
        return client.get(f"{path}?q=otter", REMOTE_ADDR=visitor).status_code

    assert [status(path) for path in ["/api/search", "/feed"] * 2] == [200, 200, 429, 429]
    assert status("/api/search", "192.0.2.78") == status("/search") == 200
    assert 0 < int(client.get("/api/search", REMOTE_ADDR="192.0.2.77")["Retry-After"]) <= 60


def test_the_feed_is_well_formed_whatever_the_text(client):
    text = "otter ]]> <b> &amp; \x01\x0b\x1b \uffff end"
    add_texts([("https://a.example/?a=1&b=2", text, text)])
    feed = ElementTree.fromstring(client.get("/feed", {"q": text}).content)
    assert feed.findtext("entry/id", namespaces=ATOM) == "https://a.example/?a=1&b=2"
    assert feed.findtext("entry/title", namespaces=ATOM).startswith("otter ]]> <b> &amp;")


def test_a_browser_can_search_and_complete_from_the_opensearch_description(
    mercury, client, settings
):
    settings.PUBLIC_ORIGIN = "https://search.example"
    description = ElementTree.fromstring(mercury.follow("link[rel=search]").response.content)
    templates = {url.get("type"): url.get("template") for url in description.findall("{*}Url")}
    assert templates["text/html"] == "https://search.example/search?q={searchTerms}"
    suggest = templates["application/x-suggestions+json"].format(searchTerms="thermo")
    typed, completions = client.get(suggest).json()
    assert (typed, completions[0]) == ("thermo", "thermometer")
