"""Every view of a site, found from the URLconf so that a new one cannot be forgotten."""

import pytest
from django.test import Client

from portal.corpus.models import Page, Standing
from portal.corpus.standing import ban_site, set_standing
from portal.frontier.models import Site, Url
from portal.net.urls import id_of
from portal.popularity.models import SiteQuery
from portal.review.models import Appeal
from portal.webmasters.models import Claim
from portal.webmasters.urls import of_a_site
from tests.support.rows import save_page
from tests.support.servers import page
from tests.support.webmasters import Owner, crawled

pytestmark = pytest.mark.django_db
VIEWS = [pattern.name.removeprefix("console-") for pattern in of_a_site]
BEFORE_THE_PROOF = {"proof", "proof-file", "prove", "give-up"}
SECRET = "https://ann.example/secret"
FIELDS = {"url": SECRET, "delay": 30, "message": "Please", "content": ""}


def everything():
    return [list(model.objects.values()) for model in (Site, Url, Page, Claim, Appeal)]


def attempts(client, path):
    before = everything()
    responses = [client.get(path, FIELDS), client.post(path, FIELDS)]
    assert everything() == before
    return responses


@pytest.fixture
def ann():
    save_page(SECRET, "Hush")
    Page.objects.update(standing=Standing.FLAGGED)
    return Owner("https://ann.example/")


@pytest.mark.parametrize("view", VIEWS)
def test_a_visitor_and_another_sites_owner_are_turned_away(ann, client, view):
    for response in attempts(client, ann.path(view)):
        assert response.url.startswith("/webmasters/sign-in?next=")
    bob = Owner("https://bob.example/", "bob@example.org")
    assert [r.status_code for r in attempts(bob.client, ann.path(view))] == [404, 404]


@pytest.mark.parametrize("view", sorted(set(VIEWS) - BEFORE_THE_PROOF))
def test_a_claim_gives_nothing_until_it_is_proven(ann, view):
    bob = Owner("https://ann.example/", "bob@example.org", proven=False)
    assert [r.url for r in attempts(bob.client, bob.path(view))] == [bob.path("proof")] * 2


@pytest.mark.parametrize("folder", ["https://ann.example.example/", "https://ann.example/sec/"])
def test_an_owner_cannot_name_an_address_outside_their_own(ann, folder):
    bob = Owner(folder, "bob@example.org")
    for view in sorted(set(VIEWS) - BEFORE_THE_PROOF):
        for response in attempts(bob.client, bob.path(view)):
            assert b"Hush" not in response.getvalue()
    assert "secret" not in bob.download("pages-csv") + bob.read("appeals")


def test_no_action_is_taken_without_the_forms_token(ann):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ann.user)
    assert {attempts(client, ann.path(view))[1].status_code for view in VIEWS} == {403}


def test_a_get_changes_nothing_and_always_leads_to_a_page(ann):
    before = everything()
    assert {ann.get(view, **FIELDS).status_code for view in VIEWS} == {200}
    assert everything() == before


@pytest.mark.parametrize("path", ["/webmasters/sites/add", "/webmasters/password"])
def test_the_accounts_own_pages_need_a_sign_in(client, path):
    assert client.post(path, {"site": "a.example"}).url == f"/webmasters/sign-in?next={path}"


def test_the_owner_of_a_folder_has_its_pages_and_nothing_of_the_server():
    host = "https://shared.example"
    paths = ["/", "/ann/a", "/Ann/b", "/anne/c"]
    site = crawled(f"{host}/", {host + path: page(f"Page {path}") for path in paths})
    SiteQuery.objects.create(site=site, query="hush", day="2999-01-01", searches=9, clicks=0)
    ann = Owner(f"{host}/ann/")
    assert [row.split(",")[0] for row in ann.download("pages-csv").split("\n")[1:-1]] == [
        f"{host}/ann/a"
    ]
    assert "hush" not in ann.read("searches") + ann.download("queries-csv")
    assert "Only the owner of the whole site" in ann.post("pace", delay=30)
    ann.post("recrawl-all")
    assert [url.address for url in Url.objects.exclude(due_at=None)] == [f"{host}/ann/a"]

    set_standing([id_of(f"{host}/ann/a")], Standing.FLAGGED)
    assert "Only the owner of the whole site" in ann.post("appeals", message="All")
    assert "appeal was sent" in ann.post("appeals", url="/ann/a", message="Mine")
    ban_site(site.id)
    assert "Only the owner of the whole site" in ann.post("appeals", url="/ann/a", message="Ban")


def test_the_owner_of_a_server_has_the_sites_in_its_folders():
    crawled("https://ann.example/docs/", {"https://ann.example/docs/a": page("Manual")})
    assert "ann.example/docs/a Indexed" in Owner("http://www.ann.example/").read("pages")


def test_the_owner_of_a_subdomain_named_www_cannot_remove_its_parents_pages():
    crawled("https://www.ann.example/", {"https://www.ann.example/a": page("Ann", "Her page.")})
    Owner("https://www.www.ann.example/").post("remove", url="https://www.www.ann.example/a")
    assert Url.objects.get(address="https://www.ann.example/a").state == "indexed"
