"""The desk of a running portal, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.servers import Reply
from tests.support.spam import BAIT, STUFFED, distinct
from tests.support.waiting import wait_until

MAKE_REVIEWER = (
    "from django.contrib.auth.models import Group, User;"
    "User.objects.create_user('sam', password='heron', is_staff=True)"
    ".groups.add(Group.objects.get(name='Reviewers'))"
)


@pytest.fixture
def site(serve, portal):
    site = serve(
        {
            "/": distinct(1, '<a href="/hidden">one</a> <a href="/stuffed">two</a>'),
            "/hidden": distinct(2, f'<link rel=stylesheet href="/a.css"><p class=a>{BAIT}</p>'),
            "/a.css": Reply(".a { text-indent: -9999px }", headers={"Content-Type": "text/css"}),
            "/stuffed": distinct(3, STUFFED * 3),
        }
    )
    portal.crawl(site.url())
    portal.run("shell", "-c", MAKE_REVIEWER)
    return site


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_from_flag_to_ban_to_undo_by_keyboard(site, portal, open_page):
    spam = site.url("/hidden")
    assert portal.inspect(spam)["flags"] == ["hidden_text"]

    def results():
        return {result["url"] for result in portal.api("herons")["results"]}

    with portal.up():
        visitor = open_page(f"{portal.url}/report?url={site.url()}", viewport=PHONE)
        assert_accessible(visitor)
        visitor.get_by_role("button", name="Send the report").click()
        expect(visitor.get_by_role("status")).to_contain_text("reviewers' queue")

        page = open_page(f"{portal.url}/admin/review/case/")
        page.fill("[name=username]", "sam")
        page.fill("[name=password]", "heron")
        press(page, "Enter")
        expect(page.locator("tr.case")).to_have_count(3)
        assert_accessible(page)

        page.keyboard.type("jj")
        press(page, "Enter")
        expect(page.locator(".revealed")).to_have_text(BAIT)
        page.emulate_media(color_scheme="dark")
        assert_accessible(page)
        page.keyboard.type("rbait, clearly\n")
        press(page, "b")
        expect(page.locator(".done")).to_contain_text(spam)
        expect(page.get_by_role("heading", name="1 report")).to_be_visible()
        wait_until(lambda: spam not in results())

        press(page, "u")
        expect(page.locator(".decisions")).to_contain_text("bait, clearly")
        expect(page.locator(".decisions")).to_contain_text("Undone by sam")
        wait_until(lambda: spam in results())

        press(page, "q")
        page.keyboard.type("jxjx")
        expect(page.locator("#selection")).to_have_text("Selected: 2")
        press(page, "c")
        expect(page.locator("tr.case")).to_have_count(1)
        page.keyboard.press("j")
        press(page, "Shift+B")
        wait_until(lambda: not results())

        page.locator(".desk").get_by_role("link", name="Decisions taken").click()
        expect(page.locator(".decisions tbody tr")).to_have_count(3)
        assert_accessible(page)
