import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.servers import page as html
from tests.support.waiting import wait_until

PATIENCE = 60_000  # milliseconds


def test_an_operator_adds_pauses_recrawls_and_deletes_a_site(portal, serve, open_page):
    site = serve({"/": html("Walrus", "", "/tusks"), "/tusks": html("Tusks of ivory")})

    def press(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).click()

    def found(query):
        return portal.api(query)["total"]

    with portal.up() as process:
        shown = wait_until(lambda: re.search(r"Password: (\S+)", process.log.read_text()))
        page = open_page(f"{portal.url}/admin/", color_scheme="dark")
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(shown[1])
        press("Log in")
        expect(page.get_by_text("Nothing is crawled yet")).to_be_visible()

        page.get_by_role("link", name="Add a site").click()
        page.get_by_label("Start URL").fill(f" {site.origin.upper()} ")
        page.get_by_label("Pause").fill("0")
        press("Add and crawl")
        expect(page.get_by_role("link", name="Indexed 2")).to_be_visible(timeout=PATIENCE)
        assert_accessible(page)
        wait_until(lambda: found("ivory"))

        press("Pause")
        assert portal.rows("SELECT status, delay FROM frontier_site") == [("paused", 0)]
        press("Resume")
        site.pages["/tusks"] = html("Whiskers")
        press("Recrawl")
        wait_until(lambda: found("whiskers"))

        page.set_viewport_size(PHONE)
        page.emulate_media(color_scheme="light")
        for name in "Dashboard", "URLs", "Sites":
            with page.expect_navigation():
                page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()
            assert_accessible(page)
        page.get_by_label("Tick all the sites").check()
        press("Delete…")
        press("Delete for good")
        wait_until(lambda: not found("walrus") and not portal.rows("SELECT 1 FROM frontier_site"))
        assert '"ok"' in portal.get("/healthz")
        log = process.log.read_text()
    assert f"admin paused 127.0.0.1:{site.port}" in log
    assert "Traceback" not in log
