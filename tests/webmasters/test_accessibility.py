import pytest
from django.urls import reverse

from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.webmasters import furnished_console


@pytest.mark.parametrize(("viewport", "locale"), [(PHONE, "fr-FR"), (DESKTOP, "en-GB")])
def test_every_page_is_accessible_and_fits_the_window(live_server, open_page, viewport, locale):
    owner, paths = furnished_console()
    page = open_page(live_server.url + reverse("console"), viewport=viewport, locale=locale)
    assert_accessible(page)
    session = owner.client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    for path in paths:
        assert page.goto(live_server.url + path).ok
        assert_accessible(page)
