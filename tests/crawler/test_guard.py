import datetime
import ssl

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.servers import page, redirect


def test_following_external_links_reaches_allowed_networks_alone(new_portal, serve):
    barred = serve({"/": page("Barred")}, address="127.0.0.3")
    far = serve({"/": page("Far")}, address="127.0.0.2")
    endless = {
        "*": lambda visit: page(visit.path, "", *(f"/{len(near.visits)}-{n}" for n in range(9)))
    }
    near = serve(endless | {"/": page("Near", "", far.url(), "/more")}, address="127.0.0.4")
    home = serve(
        {
            "/docs/": page("Home", "", near.url(), "away", "/outside"),
            "/docs/away": redirect(barred.url()),
        }
    )
    portal = new_portal(ALLOW_NETWORKS="127.0.0.2/32, 127.0.0.4")
    report = portal.crawl("--follow-external", home.url("/docs/"))

    assert portal.state(far.url())[0] == "indexed"
    assert 50 < len(near.visits) <= 102
    assert "budget of 100" in report
    assert barred.connections == 0
    assert "BOREAL_ALLOW_NETWORKS" in portal.inspect(barred.url())["reason"]
    # Naming a private site allows its folder, not its whole server.
    assert "/outside" not in home.paths


def test_a_site_whose_name_now_leads_elsewhere_is_refused(portal, serve):
    site = serve({"/": page("Home", "", "/a"), "/a": page("A")}, name="site.localhost")
    portal.crawl("--max-pages", "1", site.url())
    # As if the name had another address on the day that the operator named it.
    portal.run("shell", "-c", "Site.objects.update(private_addresses=['127.0.0.9'])")
    connections = site.connections
    portal.crawl()
    assert site.connections == connections
    assert portal.state(site.url("/a")) == ("refused", "private_address")


def test_https_is_spoken_only_with_a_valid_certificate(portal, serve, tmp_path):
    trusted, unknown = (
        serve({"/": page(name)}, name=name, tls=self_signed(name, tmp_path / name))
        for name in ("trusted.localhost", "unknown.localhost")
    )
    portal.env["SSL_CERT_FILE"] = str(tmp_path / "trusted.localhost")
    report = portal.crawl(trusted.url(), unknown.url())
    assert portal.state(trusted.url())[0] == "indexed"
    assert unknown.visits == []
    assert "certificate" in report


def self_signed(host, file):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    file.write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context
