"""The address guard: which addresses a connection may be made to."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_PROTOCOL_ASSIGNMENTS = IPv4Network("192.0.0.0/24")  # is_global is wrong here before 3.11.10


class PrivateAddressError(OSError):
    """The host has no address that may be reached."""


def networks(ranges: Iterable[str]) -> list[Network]:
    return [ip_network(text.strip(), strict=False) for text in ranges if text.strip()]


def resolve(host: str) -> list[Address]:
    """The host's addresses, IPv4 first. Raises OSError where it has none."""
    if host == "localhost" or host.endswith(".localhost"):  # RFC 6761, as browsers do
        return [IPv4Address("127.0.0.1")]
    try:
        answers = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except UnicodeError as error:
        raise socket.gaierror(str(error)) from error
    addresses = dict.fromkeys(ip_address(answer[4][0]) for answer in answers)
    return sorted(addresses, key=lambda address: address.version)


def is_public(address: Address) -> bool:
    address = _unwrapped(address)
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS


def permitted(addresses: list[Address], allowed: Iterable[Network]) -> list[Address]:
    """Those of a host's addresses that are public or allowed: connect to these, not to its name."""
    allowed = list(allowed)
    kept = [a for a in addresses if is_public(a) or any(a in network for network in allowed)]
    if not kept:
        raise PrivateAddressError(str(addresses[0]))
    return kept


def _unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv6 address leads to, if it carries one."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
