import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.net.domains import domain_of
from portal.net.urls import BadUrlError, from_typed, host_of, id_of, normalise, origin_of, path_of


@pytest.mark.parametrize(
    ("given_url", "normal"),
    [
        ("HTTP://Example.ORG", "http://example.org/"),
        ("https://example.org:443/a", "https://example.org/a"),
        ("http://example.org:8080/a", "http://example.org:8080/a"),
        ("http://example.org./a", "http://example.org/a"),
        ("http://example.org/a/./b/../c", "http://example.org/a/c"),
        ("http://example.org/a/%2e%2E/c", "http://example.org/c"),
        ("http://café.example/", "http://xn--caf-dma.example/"),
        ("http://example.org/é è", "http://example.org/%C3%A9%20%C3%A8"),
        ("http://example.org/%c3%a9%7e%41", "http://example.org/%C3%A9~A"),
        ("http://example.org/a%2fb", "http://example.org/a%2Fb"),
        ("http://example.org/100%", "http://example.org/100%25"),
        ("http://example.org/a#top", "http://example.org/a"),
        ("http://example.org/a?", "http://example.org/a"),
        ("http://example.org/?utm_source=x&id=3&fbclid=y", "http://example.org/?id=3"),
        ("http://example.org/?PHPSESSID=abc", "http://example.org/"),
        ("http://example.org/a;jsessionid=F00?b", "http://example.org/a?b"),
        ("http://example.org/?sid=0123456789abcdef0123", "http://example.org/"),
        ("http://example.org/?sid=42", "http://example.org/?sid=42"),
        ("http://user:secret@example.org/", "http://example.org/"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
    ],
)
def test_a_url_has_one_normal_form(given_url, normal):
    assert normalise(given_url) == normal


def test_a_final_slash_and_the_case_of_a_path_make_a_difference():
    assert len({normalise(f"http://example.org/{path}") for path in ("a", "a/", "A")}) == 3


@pytest.mark.parametrize(
    "reference",
    [
        "mailto:a@example.org",
        "javascript:go()",
        "file:///etc/passwd",
        "http://[",
        "/" + "a" * 3000,
        "//a" + "." * 10**6 + "a",
    ],
    ids=lambda reference: reference[:20],
)
def test_what_cannot_be_fetched_has_no_normal_form(reference):
    assert normalise(reference, "http://example.org/") is None


PIECES = [
    *"/?#&=;%.:@\\ \t\0aZ9é€",
    *(
        "..",
        "%2e",
        "%2F",
        "%41",
        "%zz",
        "utm_x=1",
        ";jsessionid=1",
        "//",
        "http:",
        "[::1]",
        "\ud800",
    ),
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_normalising_never_fails_and_twice_is_once(reference):
    url = normalise(reference, "http://example.org/a/b")
    if url is not None:
        assert normalise(url) == url
        assert url.isascii()
        assert origin_of(url) + path_of(url) == url
        assert 0 <= id_of(url) < 2**63


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("example.org", "https://example.org/"),
        ("  Example.org/Docs/ ", "https://example.org/Docs/"),
        ("localhost:8000", "https://localhost:8000/"),
        ("<http://café.example>", "http://xn--caf-dma.example/"),
        ("http:/example.org", "http://example.org/"),
        ("http://[::1]:81/", "http://[::1]:81/"),
    ],
)
def test_addresses_are_taken_as_people_type_them(typed, url):
    assert from_typed(typed) == url


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "malformed"),
        ("two words", "malformed"),
        ("http//example.org", "malformed"),
        ("example,org", "malformed"),
        ("./pages.warc", "malformed"),
        ("htp://example.org", "scheme"),
        ("ftp://example.org", "scheme"),
        ("https://me:secret@example.org", "credentials"),
    ],
)
def test_a_mistyped_address_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadUrlError) as refusal:
        from_typed(typed)
    assert refusal.value.cause == cause


@pytest.mark.parametrize(
    ("url", "domain"),
    [
        ("http://www.shop.example.co.uk/", "example.co.uk"),
        ("http://one.github.io/", "one.github.io"),
        ("http://a.example/", "a.example"),
        ("http://wiki:81/", "wiki"),
        ("http://127.0.1.1:8800/", "127.0.1.1"),
        ("http://[::1]/", "[::1]"),
    ],
)
def test_pages_belong_together_by_registrable_domain(url, domain):
    assert domain_of(host_of(url)) == domain
