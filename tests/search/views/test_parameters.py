from urllib.parse import urlencode

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from portal.search.request import Facet, Order, Refinement, SearchRequest
from portal.search.views import parameters
from portal.search.views.links import page_numbers
from tests.support.queries import queries

PAGES = ["/search", "/api/search", "/feed", "/suggest", "/advanced", "/cached", "/why"]
NAMES = ["q", "page", "per_page", "order", "folder", "view", "hid", "url", "words", "after"]
NAMES += ["site", "not_site", "lang", "crawled"]
ODD = [b"", b"-1", b"0", b"9" * 30, b"9" * 5000, b"\0", b"\xed\xa0\x80", b"\xff", b"\r\n", b"~"]
ODD += [b"mercury", b"map", b"date", b"other", b"today", b"https://lab.example/metal/1"]

values = st.sampled_from(ODD) | st.binary(max_size=8) | queries.map(str.encode)
sharing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@settings(sharing_fixtures, max_examples=60)
@given(given_values=st.dictionaries(st.sampled_from(NAMES), values))
def test_any_parameter_value_is_harmless(mercury, client, given_values):
    query_string = urlencode({"q": "mercury", "url": ODD[-1]} | given_values)
    for path in PAGES:
        assert client.get(f"{path}?{query_string}").status_code in (200, 302, 400, 404)


@settings(sharing_fixtures, max_examples=40)
@given(
    st.dictionaries(
        st.sampled_from(["token", "index", "seconds", "hide", "show", "search"]), values
    )
)
def test_any_posted_value_is_harmless(client, form):
    for path in "/click", "/hidden/change":
        response = client.post(path, urlencode(form), "application/x-www-form-urlencoded")
        assert response.status_code in (204, 302)


def test_a_lone_surrogate_is_harmless(mercury, client):
    headers = {"Content-Type": "text/plain; charset=utf-7"}  # the only way to send Django one
    for path in "/search", "/api/search", "/feed", "/suggest":
        assert client.get(f"{path}?q=mercury%2B2AA-", headers=headers).status_code == 200


def test_a_search_survives_being_written_as_a_query_string(rf):
    refinements = (Refinement(Facet.SITE, "[::1]:80"), Refinement(Facet.LANGUAGE, "fr", True))
    search = SearchRequest('c++ & "été" #1%', 3, 50, Order.DATE, "big-cat~1a2b3", refinements)
    request = rf.get(f"/search?{parameters.write(search)}")
    request.LANGUAGE_CODE = "en"
    assert parameters.read(request) == search


def test_page_numbers_keep_both_ends_and_never_hide_a_single_page():
    assert page_numbers(1, 1) == [1]
    assert page_numbers(1, 40) == [1, 2, 3, 4, 5, None, 40]
    assert page_numbers(5, 40) == [1, 2, 3, 4, 5, 6, 7, None, 40]
    assert page_numbers(20, 40) == [1, None, 18, 19, 20, 21, 22, None, 40]
    assert page_numbers(40, 40) == [1, None, 36, 37, 38, 39, 40]
