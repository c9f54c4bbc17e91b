import pytest
from django.utils import translation
from hypothesis import given, settings

from portal.search.advanced import AdvancedForm
from portal.search.language import parse
from portal.search.language.parser import parts_of
from tests.support.queries import queries


def query_of(**fields):
    form = AdvancedForm(fields)
    assert form.is_valid(), form.errors
    return form.query()


def filled_in(query):
    form = AdvancedForm.from_query(query)
    shown = {field.name: field.value() for field in form if field.value()}
    return {name: value for name, value in shown.items() if name not in ("order", "per_page")}


@pytest.mark.parametrize(
    ("fields", "query"),
    [
        ({"words": "big cat"}, "big cat"),
        ({"phrase": "big cat"}, '"big cat"'),
        ({"any_words": 'puma "snow leopard"'}, 'puma OR "snow leopard"'),
        ({"without": 'car "Mac OS" site:a.org'}, '-car -"Mac OS" -site:a.org'),
        ({"near": "big cat"}, "big NEAR cat"),
        ({"words": "a", "any_words": "b c", "place": "title"}, "intitle:a intitle:(b OR c)"),
        ({"words": "a", "without": "b", "place": "url"}, "inurl:a -b"),
        ({"site": "a.org/docs"}, "site:a.org/docs"),
        ({"site": "a.org, b.org"}, "site:a.org OR site:b.org"),
        ({"language": "fr", "filetype": "pdf"}, "lang:fr filetype:pdf"),
        ({"after": "3 March 2026", "before": "3 March 2026"}, "after:2026-03-03 before:2026-03-04"),
        ({"words": "a -(b c) link:a.org lang:eu"}, "a -(b c) link:a.org lang:eu"),
    ],
)
def test_fields_become_the_query_language_and_come_back_from_it(fields, query):
    assert query_of(**fields) == query
    assert filled_in(query) == fields


@pytest.mark.parametrize(
    ("fields", "query"),
    [
        ({"phrase": "« big cat »"}, '"big cat"'),
        ({"any_words": "puma,lynx, tiger or lion OR cat"}, "puma OR lynx OR tiger OR lion OR cat"),
        ({"without": "-car, -bus"}, "-car -bus"),
        ({"site": " site:https://a.org/ "}, "site:https://a.org/"),
        ({"site": "a.org,b.org"}, "site:a.org OR site:b.org"),
        ({"after": "2026", "before": "feb 2026"}, "after:2026-01-01 before:2026-03-01"),
        ({"words": 'a OR "b', "phrase": "c d"}, 'a OR b "c d"'),
    ],
)
def test_fields_are_taken_as_people_fill_them(fields, query):
    assert query_of(**fields) == query


@settings(max_examples=300)
@given(queries)
def test_opening_and_sending_the_form_loses_no_part_of_a_query(query):
    form = AdvancedForm(filled_in(query))
    again = form.query() if form.is_valid() else ""
    assert set(parts_of(parse(again))) == set(parts_of(parse(query)))


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("month", range(1, 13))
def test_dates_are_shown_as_they_can_be_read_back(language, month):
    query = f"after:2026-{month:02}-01 before:2027-{month:02}-01"
    with translation.override(language):
        assert query_of(**filled_in(query)) == query


def test_a_date_in_figures_is_ambiguous_in_english_alone():
    with translation.override("fr"):
        assert query_of(after="03/04/2026") == "after:2026-04-03"
    (message,) = AdvancedForm({"after": "03/04/2026"}).errors["after"]
    assert "3 April 2026 or 4 March 2026" in message


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"before": "30 February 2026"}, "before", "no such date"),
        ({"after": "2026", "before": "2025"}, "before", "ends before it begins"),
        ({"site": "???"}, "site", "address"),
        ({"words": "a", "per_page": "101"}, "per_page", "100"),
        ({"words": "a " * 40, "without": "b " * 40}, "__all__", "64 words"),
        ({"words": " "}, "__all__", "Type some words"),
    ],
)
def test_a_fault_is_told_by_its_field(fields, field, message):
    errors = AdvancedForm(fields).errors
    assert list(errors) == [field]
    assert message in errors[field][0]


def test_order_and_page_size_are_kept_or_have_defaults():
    page = str(AdvancedForm.from_query("a", order="date", per_page=37))
    assert '"date" selected' in page
    assert '"37" selected' in page
    form = AdvancedForm({"words": "a"})
    assert form.is_valid()
    assert (form.cleaned_data["order"], form.cleaned_data["per_page"]) == ("relevance", 10)


def test_a_query_past_the_limits_is_shown_whole():
    assert filled_in("a " * 70) == {"words": "a " * 70}
