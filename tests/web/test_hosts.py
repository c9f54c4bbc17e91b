import runpy

import pytest
from django.http.request import validate_host

from portal.web import hosts, settings


@pytest.mark.parametrize(
    ("public_url", "bind", "host", "accepted"),
    [
        ("", "127.0.0.1", "localhost", True),
        ("", "127.0.0.1", "rebound.example", False),
        ("", "127.0.0.2", "127.0.0.2", True),
        ("", "::1", "[::1]", True),
        ("", "0.0.0.0", "office-server.lan", True),
        ("https://Search.Example.org/", "0.0.0.0", "search.example.org", True),
        ("https://search.example.org", "0.0.0.0", "other.example.org", False),
        ("https://search.example.org", "0.0.0.0", "127.0.0.1", True),
        ("https://boréal.example", "127.0.0.1", "xn--boral-dsa.example", True),
        ("http://[2001:db8::1]:8000", "::", "[2001:db8::1]", True),
    ],
)
def test_the_names_that_the_portal_answers_to(public_url, bind, host, accepted):
    allowed = hosts.allowed_hosts(hosts.public_origin(public_url), bind)
    assert validate_host(host, allowed) is accepted


def test_the_public_origin_is_written_as_browsers_write_it():
    assert hosts.public_origin("HTTPS://Example.org:443/") == "https://example.org"


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://example.org/search"])
def test_a_public_url_that_cannot_work_stops_the_start_with_its_name(url):
    with pytest.raises(SystemExit, match="BOREAL_PUBLIC_URL"):
        hosts.public_origin(url)


@pytest.mark.parametrize(("scheme", "secure"), [("https", True), ("http", False)])
def test_the_public_url_decides_cookies_and_form_origins(monkeypatch, scheme, secure):
    monkeypatch.setenv("BOREAL_PUBLIC_URL", f"{scheme}://search.example/")
    values = runpy.run_path(settings.__file__)
    assert values["CSRF_TRUSTED_ORIGINS"] == [f"{scheme}://search.example"]
    assert {values[f"{name}_COOKIE_SECURE"] for name in ("SESSION", "CSRF", "LANGUAGE")} == {secure}
