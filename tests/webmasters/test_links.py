import pytest

from portal.webmasters import tasks
from portal.webmasters.console import link_reports
from portal.webmasters.console.link_reports import find_broken, find_inbound
from portal.webmasters.ownership.territory import Territory
from tests.support.corpus import add_pages
from tests.support.servers import page
from tests.support.webmasters import Owner, crawled

pytestmark = pytest.mark.django_db
HOME, BOB = "https://ann.example/", "https://bob.example/"


@pytest.fixture
def ann():
    crawled(HOME, {HOME: page("Home", "", "/lost", "/a"), f"{HOME}a": page("About", "", "/moved")})
    add_pages({f"{HOME}lost": "", f"{HOME}unlinked": ""}, status=404)
    add_pages({f"{HOME}moved": ""}, status=301, headers={"location": "/lost"})
    add_pages({BOB: page("Bob", f'See <a rel="nofollow" href="{HOME}a">Ann</a>', HOME, "/own")})
    return Owner(HOME)


def test_a_broken_link_comes_with_the_pages_that_hold_it_even_through_a_redirect(ann):
    broken = (f"{HOME}lost", "not_found", "404", 2, [HOME, f"{HOME}a"])
    assert find_broken(Territory(ann.claim)) == [broken]
    assert "ann.example/lost On 2 pages The server says" in ann.read("broken")
    assert ann.download("broken-csv").splitlines()[2].endswith(f",2,{HOME}a")


def test_a_link_that_was_mended_leaves_the_list(ann):
    add_pages({HOME: page("Home", "Mended"), f"{HOME}a": page("About", "Also mended")})
    assert "None was found." in ann.read("broken")


def test_links_from_other_sites_leave_out_the_sites_own(ann):
    assert ann.download("inbound-csv").splitlines()[1:] == [
        f"{BOB},{HOME},",
        f"{BOB},{HOME}a,nofollow",
    ]


def test_for_a_folder_the_rest_of_the_server_is_another_site():
    pages = {path: page(f"Page {path}", "", "/cy/") for path in ("", "cy/", "cy/a", "cyan/")}
    crawled(HOME, {HOME + path: html for path, html in pages.items()})
    links = find_inbound(Territory(Owner(f"{HOME}cy/").claim))
    assert [link.source for link in links] == [HOME, f"{HOME}cyan/"]


def test_one_sites_footer_crowds_no_other_out(ann, monkeypatch):
    for name, value in {"INBOUND_OF_A_DOMAIN": 3, "_SOURCES_AT_ONCE": 2, "_ROUNDS": 3}.items():
        monkeypatch.setattr(link_reports, name, value)
    add_pages({f"https://cy.example/{n}": page(f"Cy {n}", "", f"{HOME}lost") for n in range(12)})
    territory = Territory(ann.claim)
    hosts = [link.source.split("/")[2] for link in find_inbound(territory)]
    assert hosts == ["bob.example"] * 2 + ["cy.example"] * 3
    assert [(broken.pages, len(broken.holders)) for broken in find_broken(territory)] == [(14, 10)]


@pytest.mark.parametrize("limit", ["MOST_URLS_AT_ONCE", "MOST_LINKING_AT_ONCE"])
def test_a_large_sites_lists_are_the_same_but_made_by_a_worker(ann, monkeypatch, limit):
    at_once = [ann.download("broken-csv"), ann.download("inbound-csv")]
    monkeypatch.setattr(link_reports, limit, 2)
    assert "being prepared" in ann.read("broken")
    tasks.report_links()
    assert [ann.download("broken-csv"), ann.download("inbound-csv")] == at_once
    assert "As of" in ann.read("inbound")
    assert not link_reports.make_next()
