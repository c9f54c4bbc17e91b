"""Reading an IndexNow request. Its messages are for the logs of programs, so in English alone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

import orjson

from portal.net import urls

MOST_URLS = 10_000

_KEY = re.compile(r"[a-zA-Z0-9-]{8,128}")
# With any of these, a server may serve the file from a deeper folder than its address shows.
_HIDES_ITS_FOLDER = re.compile(r"[?;]|%2F|%5C|%25")


class RefusalError(Exception):
    def __init__(self, status: HTTPStatus, message: str, wait: int = 0) -> None:
        super().__init__(message)
        self.status = status
        self.wait = wait  # seconds


@dataclass(frozen=True)
class Notice:
    key: str
    key_location: str
    addresses: list[str]

    @property
    def folder(self) -> str:
        """All that the key speaks for."""
        return self.key_location[: self.key_location.rindex("/") + 1]


def from_query(parameters: Mapping[str, str]) -> Notice:
    address = _address(parameters.get("url"), "url")
    return _notice([address], parameters.get("key"), parameters.get("keyLocation"))


def from_json(body: bytes) -> Notice:
    try:
        fields = orjson.loads(body.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError:
        fields = None
    if not isinstance(fields, dict):
        raise _malformed("The body must be a JSON object.")
    host, listed = fields.get("host"), fields.get("urlList")
    if not isinstance(listed, list) or not 0 < len(listed) <= MOST_URLS:
        raise _malformed(f"urlList must be a list of 1 to {MOST_URLS} URLs.")
    addresses = [_address(text, f"urlList[{place}]") for place, text in enumerate(listed)]
    if not isinstance(host, str) or not host:
        raise _malformed("host is missing.")
    named = urls.normalise(host if "://" in host else f"https://{host}")
    if named is None or urls.host_of(named) != urls.host_of(addresses[0]):
        raise _mismatched(f"{addresses[0]} does not belong to the host.")
    return _notice(addresses, fields.get("key"), fields.get("keyLocation"))


def _notice(addresses: list[str], key: object, location: object) -> Notice:
    if not isinstance(key, str) or not key:
        raise _malformed("key is missing.")
    if not _KEY.fullmatch(key):
        raise _mismatched("A key has 8 to 128 letters, digits and dashes.")
    at_root = f"{urls.origin_of(addresses[0])}/{key}.txt"
    notice = Notice(key, _address(location, "keyLocation") if location else at_root, addresses)
    if _HIDES_ITS_FOLDER.search(urls.path_of(notice.key_location)):
        raise _mismatched("keyLocation must be a plain path, with no query or escaped slash.")
    covered = notice.folder.partition("//")[2]  # http and https may be mixed
    for address in addresses:
        if not address.partition("//")[2].startswith(covered):
            raise _mismatched(f"{address} is outside {notice.folder}, where the key is.")
    return notice


def _address(text: object, name: str) -> str:
    if isinstance(text, str) and "://" in text:
        try:
            return urls.from_typed(text)
        except urls.BadUrlError:
            pass
    raise _malformed(f"{name} must be an http or https URL, with no user name or password.")


def _malformed(message: str) -> RefusalError:
    return RefusalError(HTTPStatus.BAD_REQUEST, message)


def _mismatched(message: str) -> RefusalError:
    return RefusalError(HTTPStatus.UNPROCESSABLE_ENTITY, message)
