import pytest

from portal.web import formats


@pytest.mark.parametrize(
    ("language", "value", "decimals", "written"),
    [("en", 12, 0, "12"), ("en", 1234567, 0, "1,234,567"), ("fr", 1234.567, 2, "1\xa0234,57")],
)
def test_numbers_are_written_as_the_language_does(language, value, decimals, written):
    assert formats.number(value, decimals, language=language) == written


def test_an_address_shows_its_letters_but_no_invisible_character():
    assert formats.readable("https://a.example/caf%C3%A9/") == "a.example/café"
    assert formats.readable("https://a.example/%E2%80%AEfdp%2F") == "a.example/%E2%80%AEfdp%2F"
