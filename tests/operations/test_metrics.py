import re
from datetime import timedelta

import pytest
from django.utils import timezone

from portal.corpus.sites import name_site
from portal.frontier import visits
from tests.support.operators import signed_in
from tests.support.servers import page
from tests.support.visits import visit

pytestmark = pytest.mark.django_db

# Prometheus's text format: HELP, TYPE, then all of a metric's samples, each ending its line.
FAMILY = re.compile(
    r"# HELP (?P<name>[a-z_]+) [^\\\n]+\n# TYPE (?P=name) gauge\n"
    r'((?P=name)(\{[a-z]+="\w+"\})? \d+\n)+'
)


@pytest.mark.parametrize(
    ("token", "header", "status"),
    [
        ("secret", "Bearer secret", 200),
        ("secret", "bearer secret", 200),
        ("secret", "Bearer secreT", 401),
        ("secret", "Bearer é", 401),
        ("secret", "Basic secret", 401),
        ("secret", "", 401),
        ("", "Bearer ", 401),
        ("", "", 401),
    ],
)
def test_only_the_token_opens_the_metrics(client, settings, token, header, status):
    settings.METRICS_TOKEN = token
    response = client.get("/metrics", headers={"authorization": header, "host": "10.0.0.7"})
    assert (response.status_code, "boreal_" in response.text) == (status, status == 200)


def test_of_those_signed_in_only_staff_who_may_view_sites_see_them():
    clients = [signed_in("view_site", is_staff=False), signed_in("decide"), signed_in("view_site")]
    assert [client.get("/metrics").status_code for client in clients] == [401, 401, 200]


def test_the_metrics_follow_the_text_format_and_hold_the_counts(admin_client):
    site = name_site("http://site.localhost/")
    visit(site.start_url, page("Home", "", "/a", "/b"))
    visits.count([(site.id, timezone.now() - timedelta(hours=1), 503)])
    response = admin_client.get("/metrics", headers={"accept-language": "fr"})
    assert response["Content-Type"] == "text/plain; version=0.0.4; charset=utf-8"
    names = [family["name"] for family in FAMILY.finditer(response.text)]
    assert (FAMILY.sub("", response.text), len(set(names))) == ("", len(names))
    assert {
        'boreal_pages{state="queued"} 2',
        'boreal_pages{state="banned"} 0',
        'boreal_sites{status="active"} 1',
        'boreal_last_hour_visits{answer="5xx"} 1',
        'boreal_stage_waiting{stage="crawl"} 1',
        'boreal_processes{role="crawler"} 0',
        "boreal_engine_up 1",
    } <= set(response.text.splitlines())
