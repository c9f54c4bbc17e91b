import socket
from ipaddress import ip_address

import pytest

from portal.net import guard
from portal.webmasters.models import Policy
from tests.support.webmasters import INNER, PUBLIC


@pytest.fixture(autouse=True)
def names_on_loopback(monkeypatch):
    """A small internet of the tests' own: no name is looked up, and every address is local."""

    def resolve(host):
        if host.startswith("127."):
            return [ip_address(host)]
        places = {"example": PUBLIC, "internal": INNER, "localhost": "127.0.0.1"}
        if place := places.get(host.rpartition(".")[2]):
            return [ip_address(place)]
        raise socket.gaierror(host)

    monkeypatch.setattr(guard, "resolve", resolve)
    monkeypatch.setattr(guard, "is_public", lambda address: str(address) == PUBLIC)


@pytest.fixture
def public_site(serve):
    return serve(name="ann.example", address=PUBLIC)


@pytest.fixture
def set_policy(db):
    return lambda mode, **fields: Policy(1, mode=mode, **fields).save()
