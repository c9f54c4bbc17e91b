"""A whole portal, real sites and a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.servers import Reply, page, redirect
from tests.support.waiting import wait_until
from tests.support.webmasters import STUFFED

PATIENCE = 60_000  # ms, for what has no promised time
PASSWORD = "a long walk north"


@pytest.fixture(scope="module")
def running(new_portal):
    portal = new_portal(ALLOW_NETWORKS="127.0.0.1/32")
    with portal.up() as process:
        portal.password = re.search(r"Password: (\S+)", process.log.read_text())[1]
        wait_until(lambda: portal.rows("SELECT 1 FROM runtime_process WHERE role = 'worker'"))
        yield portal


def press(visitor, name):
    visitor.get_by_role("button", name=name, exact=True).click()


def submit(running, open_page, addresses):
    visitor = open_page(f"{running.url}/submit")
    visitor.get_by_label("Addresses").fill(addresses)
    press(visitor, "Submit")
    return visitor


def new_owner(running, open_page, site):
    owner = open_page(f"{running.url}/webmasters/")
    owner.get_by_role("link", name="Create an account").click()
    owner.get_by_label("E-mail address").fill(f"owner{site.port}@example.org")
    for field in owner.get_by_label("Password").all():
        field.fill(PASSWORD)
    press(owner, "Create the account")
    owner.get_by_label("Address of the site").fill(site.url())
    press(owner, "Add this site")
    site.pages["/boreal-verification.txt"] = owner.locator("#proof-code").inner_text()
    press(owner, "Check now")
    expect(owner.get_by_role("status")).to_contain_text("proven to be yours")
    return owner


def open_tab(owner, name):
    owner.get_by_label("This site").get_by_role("link", name=name, exact=True).click()


def test_a_submitted_page_is_in_the_results_within_fifteen_seconds(running, open_page, serve):
    site = serve({"/": page("Cordouan", "The oldest lighthouse in France.")}, name="a.localhost")
    visitor = submit(running, open_page, site.url())
    wait_until(lambda: running.api("cordouan")["results"], seconds=15)
    expect(visitor.locator(".badge")).to_have_text("Indexed", timeout=PATIENCE)  # with no reload
    visitor.get_by_role("link", name="See this site in the results").click()
    expect(visitor.get_by_role("link", name="Cordouan").first).to_be_visible()


def test_an_owner_signs_up_proves_inspects_and_has_an_edit_crawled(running, open_page, serve):
    site = serve({"/": page("Tides", "High water is at noon.")}, name="b.localhost")
    submit(running, open_page, site.url())
    owner = new_owner(running, open_page, site)
    open_tab(owner, "Inspect")
    owner.get_by_label("Address", exact=True).fill("/")
    press(owner, "Inspect")
    text = owner.get_by_role("region", name="The text that was indexed")
    expect(text).to_contain_text("at noon", timeout=PATIENCE)

    site.pages["/"] = page("Tides", "High water is at midnight.")
    press(owner, "Ask for a new visit")
    expect(text).to_contain_text("at midnight", timeout=PATIENCE)
    wait_until(lambda: running.api("midnight")["results"])


def test_an_owner_appeals_and_is_cleared(running, open_page, serve):
    site = serve({"/": page("Cheap watches", STUFFED)}, name="c.localhost")
    owner = new_owner(running, open_page, site)
    wait_until(lambda: running.rows("SELECT 1 FROM corpus_page WHERE standing = 1"))
    open_tab(owner, "Spam")
    expect(owner.get_by_text("Keyword stuffing")).to_be_visible()
    owner.get_by_label("Address of the page").fill("/")
    owner.get_by_label("What did you change").fill("It is a poem.")
    press(owner, "Send the appeal")
    expect(owner.locator("#appeals")).to_contain_text("Awaiting review")

    [(case,)] = running.rows("SELECT subject FROM review_appeal")
    reviewer = open_page(f"{running.url}/admin/review/case/{case}/")
    reviewer.locator("[name=username]").fill("admin")
    reviewer.locator("[name=password]").fill(running.password)
    reviewer.keyboard.press("Enter")
    expect(reviewer.get_by_text("It is a poem.")).to_be_visible(timeout=PATIENCE)
    reviewer.get_by_role("button", name="Clear the page").click()
    wait_until(lambda: not running.rows("SELECT 1 FROM corpus_page WHERE standing = 1"))

    owner.reload()
    expect(owner.locator("#appeals")).to_contain_text("Accepted")
    expect(owner.get_by_text("Nothing on this site is flagged")).to_be_visible()
    assert_accessible(owner)


def test_no_submission_redirect_or_sitemap_entry_reaches_an_address_not_allowed(
    running, open_page, serve
):
    inner, site = serve({"*": page("Secret")}, address="127.0.0.2"), serve(name="d.localhost")
    entries = "".join(f"<url><loc>{s.url('/listed')}</loc></url>" for s in (inner, site))
    site.pages = {
        "/": redirect(inner.url("/redirected")),
        "/listed": page("Listed"),
        "/map.xml": Reply(f"<urlset>{entries}</urlset>", headers={"Content-Type": "text/xml"}),
    }
    visitor = submit(running, open_page, f"{inner.url()}\n{site.url()}\n{site.url('/map.xml')}")
    badges = visitor.locator(".badge")
    expect(badges).to_have_text(["Refused", "Redirect", "Indexed"], timeout=PATIENCE)
    wait_until(lambda: running.state(site.url("/listed"))[0] == "indexed")
    assert running.rows("SELECT 1 FROM frontier_url WHERE address LIKE '%127.0.0.2%'") == []
    assert inner.connections == 0
