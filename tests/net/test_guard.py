"""These judge addresses as values: no connection is made."""

from ipaddress import ip_address

import pytest

from portal.net import guard


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1"),
        *("100.64.0.1", "192.0.0.8", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1"),
        *("fc00::1", "fec0::1", "ff02::1", "::ffff:100.64.0.1", "64:ff9b::7f00:1", "2002:7f00:1::"),
        "::127.0.0.1",
    ],
)
def test_an_address_that_is_not_on_the_internet_is_private(address):
    assert not guard.is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800:21f::1", "64:ff9b::5db8:d70e"])
def test_an_ordinary_address_is_public(address):
    assert guard.is_public(ip_address(address))


def test_only_the_public_and_allowed_addresses_of_a_host_are_kept():
    public, allowed, other = map(ip_address, ["93.184.215.14", "10.0.0.5", "10.0.1.5"])
    networks = guard.networks([" 10.0.0.0/24", ""])
    assert guard.permitted([other, public, allowed], networks) == [public, allowed]
    with pytest.raises(guard.PrivateAddressError, match=r"10\.0\.1\.5"):
        guard.permitted([other], networks)
