"""The nginx example of the manual, as it is written there."""

import re
import shutil
import ssl
import subprocess
import urllib.parse
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.waiting import free_port, wait_until

MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"
PASSWORD = "a long passphrase"


@pytest.fixture
def nginx():
    return shutil.which("nginx") or pytest.skip("nginx is not on the PATH")


def example(replacements):
    text = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    for pattern, replacement in replacements.items():
        text = re.sub(pattern, str(replacement), text)
    return text


def test_an_administrator_signs_in_through_tls(nginx, new_portal, certificate, tmp_path):
    address = f"127.0.0.1:{free_port()}"
    origin = f"https://{address}"
    portal = new_portal(PUBLIC_URL=origin, TRUSTED_PROXIES="127.0.0.1")
    portal.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    portal.run("createsuperuser", "--noinput", "--username", "root", "--email", "a@example.org")
    server = example({r"\b443": address, r"/etc/ssl/\S+pem": certificate, "8000": portal.port})
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy"))
    config = tmp_path / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {folders} {server} }}"
    )
    cookies = urllib.request.HTTPCookieProcessor()
    tls = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=certificate))
    visitor = urllib.request.build_opener(urllib.request.ProxyHandler({}), tls, cookies)

    def sign_in_page():
        with suppress(OSError):
            return visitor.open(f"{origin}/admin/")

    command = [nginx, "-e", "stderr", "-p", tmp_path, "-c", config]
    with portal.up("--processes", 1, command="serve"), subprocess.Popen(command) as proxy:
        try:
            page = wait_until(sign_in_page)
            token = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.read().decode())[1]
            form = {"username": "root", "password": PASSWORD, "csrfmiddlewaretoken": token}
            body = urllib.parse.urlencode(form).encode()
            home = visitor.open(urllib.request.Request(page.url, body, {"Origin": origin}))
            description = visitor.open(f"{origin}/opensearch.xml").read().decode()
        finally:
            proxy.terminate()
    assert home.url == f"{origin}/admin/"
    assert "max-age" in home.headers["Strict-Transport-Security"]
    assert {cookie.secure for cookie in cookies.cookiejar} == {True}
    assert f"{origin}/search?" in description
