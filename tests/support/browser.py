"""A real Chromium for the tests."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}

_NO_TRAFFIC_OF_ITS_OWN = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not on the PATH")
    # Playwright runs an event loop in this thread, where Django would refuse to use the database.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=_NO_TRAFFIC_OF_ITS_OWN)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """`open_page(url, **context_options)` gives a new visitor's page.

    The test fails if a script raises, or if a page breaks its own Content-Security-Policy.
    """
    contexts, faults = [], []

    def note_refusal(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(url, **options):
        context = chromium.new_context(**{"viewport": DESKTOP, "locale": "en-GB"} | options)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_refusal)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def assert_accessible(page):
    """No axe-core violation, and nothing wider than the window."""
    # After a change of theme, links fade to their colour, and axe would judge them half-way.
    while page.evaluate("document.getAnimations().map((fade) => fade.finish()).length"):
        pass  # an inherited colour can start another
    # Without `preload`, axe would fetch the style sheets again by script.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
