from django.urls import reverse

from tests.support.browser import PHONE, assert_accessible
from tests.support.webmasters import furnished_console


def test_every_page_is_accessible_and_fits_a_phone_in_the_wordier_language(live_server, open_page):
    owner, paths = furnished_console()
    page = open_page(live_server.url + reverse("console"), viewport=PHONE, locale="fr-FR")
    assert_accessible(page)
    session = owner.client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    for path in paths:
        assert page.goto(live_server.url + path).ok
        assert_accessible(page)
