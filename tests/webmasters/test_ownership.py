from datetime import timedelta

import pytest
from django.utils import timezone

from portal.frontier.models import Site
from portal.webmasters import tasks
from portal.webmasters.console import claims
from portal.webmasters.models import Claim
from tests.support.servers import Reply, page, redirect
from tests.support.webmasters import INNER, PUBLIC, Owner, crawled, text_of

pytestmark = pytest.mark.django_db
FILE = "/boreal-verification.txt"


@pytest.fixture
def owner(public_site):
    return Owner(public_site.url(), proven=False)


def tag(owner):
    return f'<meta name="boreal-verification" content="{owner.claim.token}">'


def is_proven(owner):
    return Claim.objects.get(id=owner.claim.id).is_proven


def recheck(seen_days_ago=1):
    now = timezone.now()
    Claim.objects.update(check_at=now, seen_at=now - timedelta(days=seen_days_ago))
    tasks.recheck_proofs()


def add(owner, typed):
    return text_of(owner.client.post("/webmasters/sites/add", {"site": typed}, follow=True))


@pytest.mark.parametrize(
    ("typed", "folder"),
    [
        ("Bob.example", "https://bob.example/"),
        ("http://bob.example/index.html?a=b/c", "http://bob.example/"),
        ("bob.example/blog", "https://bob.example/blog/"),
        ("bob.example/~b.o.b", "https://bob.example/~b.o.b/"),
    ],
)
def test_a_site_is_added_once_as_its_folder(owner, typed, folder):
    assert f"{folder}boreal-verification.txt" in add(owner, typed)
    add(owner, typed)
    assert Claim.objects.filter(folder=folder).count() == 1
    assert not Site.objects.exists()


def test_a_site_that_cannot_be_crawled_is_not_added(owner, set_policy):
    assert "BOREAL_ALLOW_NETWORKS" in add(owner, "wiki.internal")
    set_policy("closed")
    assert "takes no submissions" in add(owner, "bob.example")
    assert Claim.objects.count() == 1


def test_the_file_proves_it_and_a_new_site_then_awaits_approval(owner, public_site):
    assert "answers with HTTP 404" in owner.post("prove")
    public_site.pages[FILE] = f"\ufeffsomeone-else\r\n{owner.download('proof-file')}"
    told = owner.post("prove")
    assert "proven to be yours" in told
    assert "awaits an administrator’s approval" in told


def test_a_meta_tag_proves_it_after_a_redirect_inside_the_site(owner, public_site):
    public_site.pages |= {"/": redirect("/en/"), "/en/": page("Home", head=tag(owner))}
    owner.post("prove")
    assert is_proven(owner)


def test_a_token_that_a_visitor_could_have_left_proves_nothing(owner, public_site):
    public_site.pages["*"] = page("Comments", f"{tag(owner)}\n{owner.claim.token}\n")
    assert "the code is not there" in owner.post("prove")
    assert not is_proven(owner)


def test_another_accounts_proof_is_not_mine(owner, public_site):
    other = Owner(public_site.url(), "bob@example.org", proven=False)
    public_site.pages |= {FILE: other.claim.token, "/": page("Home", head=tag(other))}
    owner.post("prove")
    assert not is_proven(owner)


def test_a_redirect_to_another_site_proves_nothing(owner, public_site, serve):
    pages = {FILE: owner.claim.token, "/": page("Home", head=tag(owner))}
    other = serve(pages, name="bob.example", address=PUBLIC)
    public_site.pages["*"] = lambda visit: redirect(other.url(visit.path))
    assert "proves nothing" in owner.post("prove")
    assert (is_proven(owner), other.connections) == (False, 0)


def test_a_proof_in_one_folder_proves_neither_the_server_nor_another_folder(owner, public_site):
    neighbour = Owner(public_site.url("/cy/"), proven=False)
    public_site.pages |= {
        f"/ann{FILE}": f"{owner.claim.token}\n{neighbour.claim.token}",
        "/ann/": page("Ann", head=tag(neighbour)),
        FILE: redirect(f"/ann{FILE}"),
        "/cy/": redirect("/ann/"),
    }
    owner.post("prove")
    neighbour.post("prove")
    assert not Claim.objects.filter(is_proven=True).exists()


def test_a_check_that_leads_to_an_address_not_allowed_makes_no_connection(db, serve):
    inner = serve(address=INNER)
    crawled(inner.url("/docs/"), private_addresses=[INNER])
    outside, inside = Owner(inner.url(), proven=False), Owner(inner.url("/docs/"), proven=False)
    assert "BOREAL_ALLOW_NETWORKS" in outside.post("prove")
    assert inner.connections == 0
    inner.pages[f"/docs{FILE}"] = inside.claim.token
    assert "proven to be yours" in inside.post("prove")


def test_a_proof_that_is_taken_down_ends_the_access(owner, public_site):
    public_site.pages[FILE] = owner.claim.token
    owner.post("prove")
    tasks.recheck_proofs()
    assert len(public_site.visits) == 1  # not due yet
    recheck()
    assert (is_proven(owner), len(public_site.visits)) == (True, 2)
    public_site.pages.clear()
    recheck()
    assert "Prove that this site is yours" in owner.read("pages")


def test_a_server_that_is_down_keeps_its_owner_for_a_few_days(public_site):
    owner = Owner(public_site.url())
    public_site.pages["*"] = Reply(status=503)
    recheck(seen_days_ago=3)
    assert "The last check found no proof. See why" in owner.read("overview")
    recheck(seen_days_ago=5)
    assert not is_proven(owner)


def test_checking_again_and_again_cannot_hammer_a_server(owner, public_site):
    told = [owner.post("prove") for _ in range(claims.CHECKS_OF_A_VISITOR + 1)]
    assert "Too many requests" in told[-1]
    assert len(public_site.visits) == 2 * claims.CHECKS_OF_A_VISITOR


def test_giving_a_site_up_leaves_it_crawled(owner, public_site):
    crawled(public_site.url())
    assert "was taken off your list" in owner.post("give-up")
    assert (Claim.objects.count(), Site.objects.count()) == (0, 1)
