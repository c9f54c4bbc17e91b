"""Who may open each of the operator's screens, and take each action."""

import pytest
from django.contrib import admin
from django.test import Client

from portal.corpus.sites import name_site
from portal.frontier.models import Site, Url
from portal.net.urls import id_of
from portal.operations.models import Chore
from tests.support.operators import SITES, URLS, settings_form, signed_in

pytestmark = pytest.mark.django_db

HOME = "http://site.localhost/"
ID = id_of("site.localhost/")
SCREENS = [SITES, f"{SITES}{ID}/", URLS, f"{URLS}inspect/?url={HOME}"]
ACTIONS = [
    (f"{SITES}add/", settings_form(start_url="new.localhost"), "add_site"),
    (f"{SITES}{ID}/", settings_form(budget="5"), "change_site"),
    (f"{SITES}act/", {"site": ID, "action": "pause"}, "change_site"),
    (f"{SITES}act/", {"site": ID, "action": "recrawl"}, "change_site"),
    (f"{SITES}act/", {"site": id_of("paused.localhost/"), "action": "resume"}, "change_site"),
    (f"{SITES}delete/", {"site": ID, "confirmed": ""}, "delete_site"),
    (f"{URLS}fetch/", {"url": f"{HOME}new"}, "change_site"),
]
ALL = {"view_site", "add_site", "change_site", "delete_site"}


@pytest.fixture(autouse=True)
def _sites():
    name_site(HOME)
    Site.objects.filter(id=name_site("http://paused.localhost/").id).update(status="paused")


def stored():
    return [list(model.objects.order_by("id").values()) for model in (Site, Url, Chore)]


def outsiders():
    """A visitor and a webmaster."""
    return [Client(), signed_in(is_staff=False)]


def test_every_route_is_tried_here():
    tried = {Client().get(path).resolver_match.url_name for path, *_ in ACTIONS}
    tried |= {Client().get(path).resolver_match.url_name for path in SCREENS}
    admins = (admin.site.get_model_admin(model) for model in (Site, Url))
    assert tried == {route.name for one in admins for route in one.get_urls()}


@pytest.mark.parametrize("path", ["/admin/", f"{SITES}add/", *SCREENS])
def test_visitors_and_webmasters_see_no_screen(path):
    for client in outsiders():
        assert client.get(path).url.startswith("/admin/login/")


@pytest.mark.parametrize("path", SCREENS)
def test_staff_need_the_permission_to_view_sites(path):
    assert signed_in("decide").get(path).status_code == 403
    assert signed_in("view_site").get(path).status_code == 200


@pytest.mark.parametrize(("path", "data", "permission"), ACTIONS)
def test_an_action_needs_staff_its_permission_and_a_post_from_our_form(path, data, permission):
    before = stored()
    for client in outsiders():
        assert client.post(path, data).url.startswith("/admin/login/")
    assert signed_in(*ALL - {permission}).post(path, data).status_code == 403
    allowed = signed_in("view_site", permission)
    allowed.get(path, data)
    without_token = Client(enforce_csrf_checks=True)
    without_token.cookies = allowed.cookies
    assert without_token.post(path, data).status_code == 403
    assert stored() == before

    allowed.post(path, data)
    assert stored() != before
