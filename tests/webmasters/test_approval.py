import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from portal.frontier.models import Kind, Site, Url
from portal.webmasters import tasks
from portal.webmasters.models import Policy
from portal.webmasters.submitting import approval
from tests.support.webmasters import first_in_line, submit, text_of

pytestmark = pytest.mark.django_db
LIST = "admin:webmasters_pendingsite_changelist"
MODE = "admin:webmasters_policy_changelist"


def decide(client, decision, host):
    site = Site.objects.get(host=host)
    return client.post(reverse("admin:webmasters_decide"), {decision: site.id}, follow=True)


def test_one_click_starts_the_site_and_queues_what_waited(client, admin_client):
    submit(client, "a.example/1\na.example/sitemap.xml\nb.example")
    assert approval.awaiting() == 2
    assert b"a.example" in admin_client.get(reverse(LIST)).content
    assert b"1 site approved." in decide(admin_client, "approve", "a.example").content
    assert first_in_line() == {"https://a.example/1", "https://a.example/sitemap.xml"}
    assert Url.objects.filter(kind=Kind.SITEMAP).count() == approval.awaiting() == 1
    assert text_of(client.get(client.status_page)).count("Queued") == 2


def test_a_rejected_site_is_told_so_and_does_not_come_back(client, admin_client):
    submit(client, "a.example")
    decide(admin_client, "reject", "a.example")
    assert "decided not to crawl" in text_of(client.get(client.status_page))
    assert submit(client, "www.a.example/b/") == {"https://www.a.example/b/": "rejected"}
    assert not Site.objects.exists()


@pytest.mark.parametrize(("action", "crawled"), [("approve", 2), ("reject", 0)])
def test_many_sites_are_decided_at_once(client, admin_client, action, crawled):
    submit(client, "a.example\nb.example\nc.example")
    ids = list(Site.objects.values_list("id", flat=True)[:2])
    admin_client.post(reverse(LIST), {"action": action, "_selected_action": ids})
    assert (Site.objects.filter(status="active").count(), approval.awaiting()) == (crawled, 1)


def test_approving_a_server_settles_the_folders_that_wait_on_it(client):
    submit(client, "a.example/docs/1")
    submit(client, "a.example")
    approval.approve([Site.objects.get(scope="a.example/").id])
    assert approval.awaiting() == 0
    assert first_in_line() == {"https://a.example/", "https://a.example/docs/1"}


def test_what_waited_is_queued_when_the_site_was_started_some_other_way(client):
    submit(client, "a.example/1\na.example/2")
    Site.objects.update(status=Site.Status.ACTIVE)
    tasks.recheck_proofs()
    assert len(first_in_line()) == 2


def test_a_site_banned_meanwhile_is_not_approved(client, admin_client):
    submit(client, "a.example")
    Site.objects.update(status=Site.Status.BANNED)
    decide(admin_client, "approve", "a.example")
    assert Site.objects.get().status == Site.Status.BANNED


def test_the_mode_is_set_in_the_admin(admin_client):
    assert b"With approval" in admin_client.get(reverse(MODE)).content
    for budget in (7, 8):
        admin_client.post(reverse(MODE), {"mode": "open", "budget": budget, "most_sites": 3})
    assert list(Policy.objects.values_list("mode", "budget")) == [("open", 8)]


@pytest.mark.parametrize("is_staff", [False, True])
def test_it_takes_a_permission_to_approve_or_to_set_the_mode(client, is_staff):
    submit(client, "a.example")
    client.force_login(User.objects.create(username="bob", is_staff=is_staff))
    decide(client, "approve", "a.example")
    client.post(reverse(LIST), {"action": "approve", "_selected_action": Site.objects.get().id})
    client.post(reverse(MODE), {"mode": "open", "budget": 7, "most_sites": 3})
    assert (approval.awaiting(), Policy.current().mode) == (1, "approval")
