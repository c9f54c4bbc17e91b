"""A visitor's journeys through a real portal that holds the demo web."""

import json
import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from portal.operations.demo.server import DemoWeb
from tests.support import mercury
from tests.support.browser import DESKTOP, PHONE, assert_accessible

with_and_without_script = pytest.mark.parametrize("script", [True, False], ids=["js", "no-js"])


@pytest.fixture(scope="module")
def site(chromium, new_portal, tmp_path_factory):
    """The portal's address."""
    portal = new_portal()
    file = tmp_path_factory.mktemp("mercury") / "pages.jsonl"
    lines = ({"url": url, "title": title, "text": text} for url, title, text in mercury.texts())
    file.write_text("\n".join(map(json.dumps, lines)))
    with DemoWeb() as web:
        portal.crawl(*web.start_urls)
        portal.run("ingest", file)
        with portal.up("--processes", 1, command="serve"):
            yield portal.url


def link(page, name):
    return page.get_by_role("link", name=name).first


def total(page):
    return int(page.locator(".total").inner_text().split()[0])


def open_counted(page, target):
    """Follow a link that announces a count, and check that it kept its word."""
    count = int(target.locator(".count").text_content())
    target.click()
    expect(page.locator(".total")).to_have_text(re.compile(f"^{count} result"))


@with_and_without_script
def test_search_folder_and_refinement(open_page, site, script):
    page = open_page(site, java_script_enabled=script)
    page.get_by_label("Words to search for").fill("jaguar")
    page.keyboard.press("Enter")
    expect(page.locator(".result")).to_have_count(10)
    everything = total(page)

    open_counted(page, page.locator("a.folder").first)
    open_counted(page, page.locator(".facet a", has_text="Web page"))
    expect(page.get_by_role("navigation", name="Open folder")).to_be_visible()
    link(page, "Take off: Web page").click()
    link(page, "All results").click()
    assert total(page) == everything

    link(page, "Leave out English").click()
    expect(page.locator(".snippet[lang=en]")).to_have_count(0)
    assert 0 < total(page) < everything

    page.go_back()
    term = page.locator(".related a").first
    words = term.inner_text()
    term.click()
    expect(page.locator("#q")).to_have_value(re.compile(f'^jaguar "?{words}"?$'))
    assert 0 < total(page) < everything


@with_and_without_script
def test_sub_folder_and_map(open_page, site, script):
    page = open_page(f"{site}/search?q=mercury", java_script_enabled=script)
    open_counted(page, page.locator("li li a.folder").first)
    expect(page.locator(".trail li")).to_have_count(3)
    for tile in "a.tile.child", "a.tile:not(.child, .parent)":
        link(page, "Map").click()
        open_counted(page, page.locator(tile).first)


def test_the_cached_copy_asks_nothing_of_any_other_host(open_page, site):
    page = open_page(f"{site}/search?q=jaguar+americas")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    link(page, "Cached copy").click()
    expect(page.locator(".copy mark").first).to_be_visible()
    assert page.evaluate("origin") == "null", "not in a sandbox"
    link(page, "Back to the results").click()
    expect(page.locator("#q")).to_have_value("jaguar americas")
    assert [url for url in asked if not url.startswith(site)] == []


def test_the_advanced_form_writes_the_query_language(open_page, site):
    page = open_page(f"{site}/search?q=jaguar", java_script_enabled=False)
    link(page, "Advanced search").click()
    expect(page.get_by_label("All these words")).to_have_value("jaguar")
    page.get_by_label("File type").select_option("pdf")
    page.get_by_label("Crawled from").fill("30 February 2020")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_label("Crawled from")).to_have_accessible_description(re.compile("no such"))
    page.get_by_label("Crawled from").fill("3 February 2020")
    page.keyboard.press("Enter")
    expect(page.locator("#q")).to_have_value("jaguar filetype:pdf after:2020-02-03")
    expect(page.locator(".result .badge")).to_have_text(["PDF"])


def test_completion_by_keyboard_and_by_mouse(open_page, site):
    page = open_page(f"{site}/help")
    box, options = page.get_by_role("combobox"), page.get_by_role("option")
    page.keyboard.type("/jagu")
    expect(box).to_have_value("jagu")
    expect(options.first).to_have_text("jaguar")
    page.keyboard.press("ArrowDown")
    expect(box).to_have_value("jaguar")
    expect(box).to_have_attribute("aria-activedescendant", options.first.get_attribute("id"))
    assert_accessible(page)

    page.keyboard.press("Escape")
    expect(options).to_have_count(0)
    expect(box).to_have_value("jagu")
    page.keyboard.press("ArrowDown")
    options.first.click()
    expect(page).to_have_url(f"{site}/search?q=jaguar")


def test_a_click_and_the_return_are_reported_and_the_query_is_not_passed_on(open_page, site):
    page = open_page(f"{site}/search?q=jaguar")
    result = page.locator(".result-title a").nth(1)
    address = result.get_attribute("href")
    reports = []

    def note(route):
        reports.append(parse_qs(route.request.post_data))
        route.continue_()

    page.context.route("**/click", note)
    result.click()
    expect(page).to_have_url(address)
    assert page.evaluate("document.referrer") == ""
    with page.expect_response("**/click") as answer:
        page.go_back()
    assert answer.value.status == 204
    assert [(sent["index"], "seconds" in sent) for sent in reports] == [
        (["1"], False),
        (["1"], True),
    ]


def test_hiding_a_site_and_switching_language_need_no_script(open_page, site):
    page = open_page(f"{site}/search?q=jaguar", java_script_enabled=False)
    everything = total(page)
    page.get_by_label("More actions").first.click()
    page.get_by_role("button", name="Hide this site").click()
    expect(page.get_by_role("status")).to_contain_text("is now hidden")
    assert total(page) < everything
    page.get_by_role("button", name="Show it again").click()
    page.get_by_role("button", name="Français").click()
    expect(page.locator(".total")).to_contain_text(f"{everything} résultats")


def test_on_a_phone_the_folders_fold_away_above_the_list(open_page, site):
    page = open_page(f"{site}/search?q=jaguar", viewport=PHONE, java_script_enabled=False)
    folder = page.locator("a.folder").first
    expect(folder).to_be_hidden()
    expect(page.locator(".result").first).to_be_in_viewport()
    page.locator("summary", has_text="Folders").click()
    assert folder.bounding_box()["y"] < page.locator(".result").first.bounding_box()["y"]
    open_counted(page, folder)


@pytest.mark.parametrize(
    ("viewport", "colours", "locale", "script"),
    [(DESKTOP, "light", "en-GB", True), (PHONE, "dark", "fr-FR", False)],
    ids=["desktop-light-en-js", "phone-dark-fr-no-js"],
)
def test_every_page_is_accessible(open_page, site, viewport, colours, locale, script):
    # axe-core is a script itself: the cached copy's sandbox is lifted for it, and "no script"
    # means here that ours is not loaded.
    options = {"viewport": viewport, "color_scheme": colours, "locale": locale, "bypass_csp": True}
    page = open_page(f"{site}/search?q=jaguar", **options)
    if not script:
        page.route("**/*.js", lambda route: route.abort())
    around = [
        page.locator(f"a[href^='{start}']").first.get_attribute("href")
        for start in ("/cached", "/why", "/addresses")
    ]
    folder = page.locator("a.folder").first.get_attribute("href")
    searches = [f"{folder}&not_lang=de", "/search?q=mercury&view=map", "/search?q=zzyzx"]
    others = ["/", "/advanced?after=nonsense", "/help", "/bot", "/hidden", "/nothing"]
    for path in *searches, *around, *others:
        page.goto(site + path)
        # axe-core skips what is in a closed <details>, even where the style sheet shows it.
        page.locator(".panel").evaluate_all("all => all.forEach(panel => panel.open = true)")
        assert_accessible(page)
