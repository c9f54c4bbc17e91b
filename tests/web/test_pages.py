import re
from ipaddress import ip_network

import pytest
from django.test import Client
from protego import Protego

from portal.web import assets, errors


def test_pages_forbid_inline_code_framing_and_leaking_the_query(client):
    headers = client.get("/bot").headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["X-Frame-Options"] == "DENY"


def test_the_bot_page_says_how_to_limit_the_crawler(client):
    page = client.get("/bot").text
    assert "User-agent: BorealBot\nCrawl-delay" in page


def test_the_browser_chooses_the_language_until_the_visitor_does():
    client = Client(headers={"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"})
    assert '<html lang="fr">' in client.get("/bot").text
    switched = client.post("/language", {"language": "en", "next": "/bot"}, follow=True)
    assert switched.redirect_chain == [("/bot", 302)]
    assert '<html lang="en">' in switched.text


def test_the_language_switch_leads_to_no_other_site(client):
    assert client.post("/language", {"language": "fr", "next": "//other.example/"}).url == "/"


@pytest.mark.parametrize(
    ("origin", "status"), [("http://testserver", 302), ("https://other.example", 403)]
)
def test_only_our_own_pages_set_a_preference(origin, status):
    client = Client(enforce_csrf_checks=True, headers={"Origin": origin})
    assert client.post("/language", {"language": "fr"}).status_code == status


def test_static_files_are_served_for_ever_under_a_name_that_changes_with_them(client, tmp_path):
    for address in re.findall(r'"(/static/[^"]+)"', client.get("/bot").text):
        assert "immutable" in client.get(address)["Cache-Control"]
    assert client.get("/favicon.ico", follow=True)["Content-Type"] == "image/png"
    (tmp_path / "site.css").write_text("a {}")
    before = assets.fingerprint(tmp_path)
    (tmp_path / "site.css").write_text("b {}")
    assert assets.fingerprint(tmp_path) != before


def test_robots_may_read_about_us_but_not_search(client):
    rules = Protego.parse(client.get("/robots.txt").text)
    paths = ["/", "/bot", "/search?q=a", "/cached?url=b", "/admin/"]
    assert [path for path in paths if rules.can_fetch(path, "AnyBot")] == ["/", "/bot"]


def test_a_wrong_host_is_told_which_setting_to_change(client, caplog):
    response = client.get("/bot", headers={"Host": "unknown.example"})
    assert response.status_code == 400
    assert "BOREAL_PUBLIC_URL" in response.text
    assert "BOREAL_PUBLIC_URL" in caplog.text
    assert "Traceback" not in caplog.text


def test_a_missing_page_offers_a_search_in_the_visitors_language(client):
    response = client.get("/nothing", headers={"Accept-Language": "fr"})
    assert response.status_code == 404
    assert "Cette page n’existe pas" in response.text
    assert 'role="search"' in response.text


def test_a_form_without_its_token_is_explained():
    response = Client(enforce_csrf_checks=True).post("/admin/login/")
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_the_page_for_our_own_faults_needs_no_database(rf):
    response = errors.handler500(rf.get("/"))
    assert response.status_code == 500
    assert "Something went wrong" in response.text


@pytest.mark.parametrize(("peer", "secure"), [("10.0.0.5", True), ("192.0.2.1", False)])
def test_only_a_trusted_proxy_says_that_a_request_was_secure(client, settings, peer, secure):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    response = client.get("/bot", headers={"X-Forwarded-Proto": "https"}, REMOTE_ADDR=peer)
    assert response.wsgi_request.is_secure() is secure
