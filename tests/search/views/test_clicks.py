from portal.net.urls import id_of
from portal.popularity import audience


def token_of(page):
    return page.tree.css_first(".results").attrs.get("data-token")


def test_a_click_and_a_quick_return_count_for_that_result_at_its_position(mercury, client):
    second_page = mercury.follow("a[rel=next]")
    click = {"token": token_of(second_page), "index": 2}
    audience.waiting.clear()
    client.post("/click", click)
    client.post("/click", click | {"seconds": 1})
    client.post("/click", click | {"token": "forged"})
    noted = [(event.page_id, event.position, event.came_back) for event in audience.waiting]
    page_id = id_of(second_page.urls[2])
    assert noted == [(page_id, 13, False), (page_id, 13, True)]


def test_programs_and_the_map_count_no_impression(mercury, visit):
    audience.waiting.clear()
    for path in "/api/search", "/feed", "/search":
        visit(path, q="mercury", view="map")
    assert not audience.waiting


def test_with_counting_off_the_page_reports_nothing(mercury, visit, settings):
    settings.COUNT_CLICKS = False
    assert token_of(mercury)
    assert token_of(visit("/search", q="mercury")) is None
