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


@pytest.mark.parametrize(
    ("host", "shown"),
    [
        ("www.xn--caf-dma.example:81", "www.café.example:81"),
        ("xn--pple-43d.example", "xn--pple-43d.example"),  # its first letter is Cyrillic
        ("xn--apple-.example", "xn--apple-.example"),
        ("xn--99999.example", "xn--99999.example"),
    ],
)
def test_a_host_shows_its_accents_but_cannot_pass_for_another(host, shown):
    assert formats.readable(f"https://{host}/xn--caf-dma") == f"{shown}/xn--caf-dma"
