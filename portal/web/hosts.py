"""Which names the portal answers to. The settings import this, so it knows nothing of Django."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ada_url

_LOOPBACK_NAMES = ["127.0.0.1", "[::1]", ".localhost"]


def public_origin(public_url: str) -> str:
    """BOREAL_PUBLIC_URL as a browser writes it in an Origin header; empty where it is not set."""
    if not public_url:
        return ""
    url = ada_url.URL(public_url) if ada_url.check_url(public_url) else None
    if url is None or url.protocol not in ("http:", "https:") or url.href != f"{url.origin}/":
        raise SystemExit(
            "BOREAL_PUBLIC_URL must be a scheme and a host with no path, such as "
            f"https://search.example.org, not {public_url}"
        )
    return url.origin


def allowed_hosts(origin: str, bind: str) -> list[str]:
    """On loopback, refusing other names keeps out pages that point theirs at 127.0.0.1."""
    if not origin and not _is_loopback(bind):
        return ["*"]  # open to a network, under names that only the operator knows
    names = [bind.strip("[]"), urlsplit(origin).hostname]
    return _LOOPBACK_NAMES + [f"[{name}]" if ":" in name else name for name in names if name]


def _is_loopback(bind: str) -> bool:
    try:
        return ip_address(bind.strip("[]")).is_loopback
    except ValueError:
        return bind == "localhost"
