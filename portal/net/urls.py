"""The one normal form of a URL, and the id that follows from it."""

import re
import string
from functools import lru_cache
from hashlib import blake2b

import ada_url

MAX_LENGTH = 2048

_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")
_ESCAPE = re.compile(r"%([0-9A-Fa-f]{2})?")
_PARTS = re.compile(r"(https?://)(?:[^/@]*@)?(\[[^/]*]|[^/:]*)(:\d+)?(/[^?#]*)(?:\?([^#]*))?")
_SESSION_IN_PATH = re.compile(r";(?:jsessionid|phpsessid)=[^/;]*", re.IGNORECASE)
_NOISE_PARAMETER = re.compile(
    r"(?:utm_\w+|[gd]clid|gclsrc|[gw]braid|fbclid|msclkid|yclid|twclid|igshid|mc_[ce]id|_ga|_gl"
    r"|_hsenc|_hsmi|mkt_tok|[mp]tm_campaign|pk_campaign|pk_kwd|xtor"
    r"|phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid|sessionid)(?:=|$)"
    # These names also number articles and conference sessions: only a long token is a session.
    r"|(?:sid|sessid|session_id)=[\w-]{16,}$",
    re.IGNORECASE,
)


class BadUrlError(ValueError):
    """What someone typed is no address to fetch. `cause` is malformed, scheme or credentials."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def normalise(reference: str, base: str | None = None) -> str | None:
    """The normal form of an http(s) URL, or None for anything else."""
    try:
        absolute = ada_url.join_url(base, reference) if base else ada_url.normalize_url(reference)
    except ValueError:
        return None
    return _tidy(absolute.partition("#")[0]) if len(absolute) < 4 * MAX_LENGTH else None


@lru_cache(maxsize=1 << 15)
def _tidy(absolute: str) -> str | None:
    """What the WHATWG parser leaves undone: credentials, escapes, fragment and noise."""
    parts = _PARTS.match(absolute)
    if parts is None or not parts[2].strip("."):
        return None
    scheme, host, port, path, query = parts.groups("")
    path = _ESCAPE.sub(_normal_escape, path)
    path, sessions = _SESSION_IN_PATH.subn("", path)
    parameters = _ESCAPE.sub(_normal_escape, query).split("&")
    query = "&".join(p for p in parameters if p and not _NOISE_PARAMETER.match(p))
    url = f"{scheme}{host.rstrip('.')}{port}{path}{'?' if query else ''}{query}"
    if len(url) > MAX_LENGTH:
        return None
    # Taking a session or a final dot away can uncover a dot segment or an IPv4 address.
    return normalise(url) if sessions or host.endswith(".") else url


def _normal_escape(escape: re.Match[str]) -> str:
    if escape[1] is None:
        return "%25"
    character = chr(int(escape[1], 16))
    return character if character in _UNRESERVED else escape[0].upper()


def with_its_noise(reference: str, url: str) -> str | None:
    """Where a reference leads if that is `url` itself with a session or a tracking parameter.

    Some servers answer a client that has no cookies only at such an address.
    """
    if not reference or normalise(reference, url) != url:
        return None
    absolute = ada_url.join_url(url, reference).partition("#")[0]
    return absolute if absolute != url and origin_of(absolute) == origin_of(url) else None


def from_typed(text: str) -> str:
    """The normal form of an address as people type it: `Example.org/café` will do."""
    text = text.strip().strip("<>\"'\ufeff\u200b").strip()
    scheme = re.match(r"([a-z][a-z0-9+-]*):(?!\d+(?:[/?#]|$))", text, re.IGNORECASE)
    if scheme and scheme[1].lower() not in ("http", "https"):
        raise BadUrlError("scheme")
    if re.match(r"https?[;/]|/(?!/)|\.", text, re.IGNORECASE):
        raise BadUrlError("malformed")
    try:
        parsed = ada_url.URL(text if scheme else f"https://{text}")
    except ValueError:
        raise BadUrlError("malformed") from None
    if parsed.username or parsed.password:
        raise BadUrlError("credentials")
    url = normalise(parsed.href)
    if url is None or not re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*|\[.*]", host_of(url)):
        raise BadUrlError("malformed")
    return url


def origin_of(url: str) -> str:
    """`https://example.org:8443` for a URL in normal form."""
    return url[: url.index("/", 8)]


def authority_of(url: str) -> str:
    return url.split("/", 3)[2]


def host_of(url: str) -> str:
    authority = authority_of(url)
    host, colon, port = authority.rpartition(":")
    return host if colon and port.isdigit() else authority


def path_of(url: str) -> str:
    """The path, with the query if there is one."""
    return url[url.index("/", 8) :]


@lru_cache(maxsize=1 << 15)
def id_of(name: str) -> int:
    """A positive 63-bit id, so that a link names its target without asking the database.

    The hash is cryptographic so that nobody can make a URL that takes another's id.
    """
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) >> 1
