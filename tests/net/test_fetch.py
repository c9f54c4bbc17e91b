import socket
import ssl
import threading
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from portal.net import guard
from portal.net.fetch import Client, FetchError, look_up
from tests.support.servers import Reply, redirect
from tests.support.waiting import free_port


def get(url, may_follow=lambda target: True, **limits):
    client = Client("TestBot", lambda url: guard.networks(["127.0.0.1/32"]), **limits)
    return client.get(url, may_follow)


def cause_of(url, **options):
    with pytest.raises(FetchError) as raised:
        get(url, **options)
    return raised.value.cause


@pytest.fixture
def tls(tmp_path):
    """A server's context with a self-signed certificate for secure.localhost, in `tls.file`."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=secure.localhost")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1)
        .not_valid_before(now - timedelta(1))
        .not_valid_after(now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("secure.localhost")]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.file = tmp_path / "certificate.pem"
    context.file.write_bytes(certificate.public_bytes(pem) + secret)
    context.load_cert_chain(context.file)
    return context


def test_it_follows_redirects_and_names_itself_and_the_host(serve):
    site = serve({"/": redirect("/there?a=1"), "/there?a=1": "Hello"}, name="a.localhost")
    reply = get(site.url())
    assert (reply.status, reply.body) == (200, b"Hello")
    assert site.visits[1].headers["host"] == f"a.localhost:{site.port}"
    assert site.visits[1].headers["user-agent"] == "TestBot"


def test_an_address_that_is_not_allowed_gets_no_connection_even_through_a_redirect(serve):
    inner = serve({"/": "Secret"}, address="127.0.0.2")
    outer = serve({"/": redirect(inner.url())})
    assert cause_of(inner.url()) == cause_of(outer.url()) == "private_address"
    assert (outer.connections, inner.connections) == (1, 0)


def test_a_name_is_looked_up_once_so_a_second_answer_leads_nowhere(serve, monkeypatch):
    site, answers = serve({"/": "Hello"}, name="shifting.localhost"), ["127.0.0.2", "127.0.0.1"]
    monkeypatch.setattr(guard, "resolve", lambda host: [ip_address(answers.pop())])
    assert get(site.url()).body == b"Hello"
    assert answers == ["127.0.0.2"]


def test_a_redirect_that_the_caller_declines_is_not_asked_for(serve):
    site = serve({"/": redirect("/other"), "/other": "Hello"})
    assert cause_of(site.url(), may_follow=lambda target: False) == "elsewhere"
    assert site.paths == ["/"]


@pytest.mark.parametrize("target", ["/", "mailto:ann@example.org", ""])
def test_a_loop_or_another_scheme_is_a_bad_redirect(serve, target):
    site = serve({"/": redirect(target)})
    assert cause_of(site.url()) == "bad_redirect"
    assert len(site.visits) <= 6


def test_a_proxy_in_the_environment_is_not_used(serve, monkeypatch):
    site, proxy = serve({"/": "Hello"}), serve()
    monkeypatch.setenv("http_proxy", proxy.origin)
    monkeypatch.setenv("no_proxy", "")
    assert get(site.url()).body == b"Hello"
    assert proxy.connections == 0


def test_only_the_start_of_a_long_body_is_read(serve):
    assert get(serve({"/": "x" * 100_000}).url(), max_bytes=10).body == b"x" * 10


def test_each_failure_has_its_cause(serve):
    assert cause_of(f"http://127.0.0.1:{free_port()}/") == "no_connection"
    assert cause_of(serve({"/": Reply(seconds=2)}).url(), seconds=0.2) == "timeout"
    garbled = Reply("no chunk", headers={"Transfer-Encoding": "chunked", "Content-Length": "8"})
    assert cause_of(serve({"/": garbled}).url()) == "broken_answer"


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_server_that_drips_bytes_is_cut_off(start):
    sent = []

    def drip():
        with server.accept()[0] as peer:
            peer.sendall(start)
            while len(sent) < 1000:
                try:
                    sent.append(peer.send(b"x"))
                except OSError:
                    return
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=drip, daemon=True).start()
        assert cause_of(f"http://127.0.0.1:{server.getsockname()[1]}/", seconds=0.4) == "timeout"
    assert len(sent) < 1000


def test_a_certificate_must_be_trusted_and_for_the_name(serve, tls, monkeypatch):
    site = serve({"/": "Hello"}, name="secure.localhost", tls=tls)
    assert cause_of(site.url()) == "certificate"
    monkeypatch.setenv("SSL_CERT_FILE", str(tls.file))
    assert get(site.url()).body == b"Hello"
    assert cause_of(site.url().replace("secure", "other")) == "certificate"


def test_a_slow_name_holds_up_no_other(monkeypatch):
    release, resolve = threading.Event(), guard.resolve
    monkeypatch.setattr(
        guard, "resolve", lambda host: (host == "a.localhost" or release.wait()) and resolve(host)
    )
    assert list(look_up(["slow.localhost", "a.localhost"], 0.5)) == ["a.localhost"]
    release.set()
