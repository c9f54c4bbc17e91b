import itertools
import os
import secrets
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest

from portal.index import engines
from tests.support.portal import Portal
from tests.support.services import Redis, ask_opensearch


def _url(name):
    return os.environ.get(f"BOREAL_{name}") or pytest.skip(f"BOREAL_{name} is not set")


@pytest.fixture
def opensearch_url():
    return _url("OPENSEARCH_URL")


@pytest.fixture
def opensearch(opensearch_url):
    return engines.current()


@pytest.fixture
def redis():
    """A server of the test's own, which it may empty or kill."""
    if not Redis.find():
        pytest.skip("Redis is not installed")
    with Redis() as server:
        yield server


@pytest.fixture
def database_url():
    """A new PostgreSQL database."""
    server, name = _url("DATABASE_URL"), f"test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def machine(tmp_path, opensearch_url, database_url, redis):
    """Makes the machines of one portal, which have the servers in common but no folder."""
    shared = {
        "DATABASE_URL": database_url,
        "REDIS_URL": redis.url,
        "OPENSEARCH_URL": opensearch_url,
        "PREFIX": f"test-{secrets.token_hex(6)}",
        "SECRET_KEY": secrets.token_hex(32),
    }
    numbers = itertools.count()
    yield lambda **own: Portal(tmp_path / f"machine-{next(numbers)}", **shared | own)
    ask_opensearch(opensearch_url, "DELETE", f"/{shared['PREFIX']}.*")


@pytest.fixture
def certificate(tmp_path):
    """A file with a key, and its self-signed certificate for 127.0.0.1."""
    file = tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout - -out -"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    file.write_bytes(subprocess.run(command.split() + names, capture_output=True).stdout)
    return file
