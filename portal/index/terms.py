"""The terms that stand for words, names, places and links, in entries and in queries alike."""

import re
from collections.abc import Iterable
from functools import cache

from portal.net import urls
from portal.text.memo import Memo
from portal.text.stemming import stemmer
from portal.text.stopwords import stop_words

DEEPEST_PLACE = 12  # folders; below, `site:` names only whole paths
_IP_ADDRESS = re.compile(r"[\d.]+|\[.*]")


@cache
def stem_terms(language: str) -> Memo:
    """Each word's term in a field of stems, or "" for a stop word.

    A term names its language, or the French stem of `mode` would find the English word `mod`.
    """
    stems, skipped = stemmer(language), stop_words(language)
    return Memo(lambda word: "" if word in skipped else f"{stems[word]}/{language}")


def name_term(stems: Iterable[str]) -> str:
    return "".join(stems)


def anchor_term(stem: str, level: int) -> str:
    return f"{stem}{level}"


def link_terms(packed_ids: bytes) -> str:
    return packed_ids.hex(" ", 8)


def link_term(url_id: int) -> str:
    return link_terms(url_id.to_bytes(8, "little"))


def site_of(address: str) -> str:
    return urls.authority_of(address).removeprefix("www.")


def is_ip_address(host: str) -> bool:
    return _IP_ADDRESS.fullmatch(host) is not None


def place_terms(address: str) -> list[str]:
    """The host and those above it, the port, and the path with the folders above it."""
    host = urls.host_of(address)
    labels = [host] if is_ip_address(host) else host.split(".")
    usual_port = ":443" if address.startswith("https") else ":80"
    path = path_term(address)
    folders = path.partition("?")[0].split("/")[: DEEPEST_PLACE + 1]
    return [
        *(".".join(labels[start:]) for start in range(len(labels))),
        urls.authority_of(address).removeprefix(host) or usual_port,
        *("/".join(folders[:end]) for end in range(2, len(folders) + 1)),
        path,
    ]


def path_term(address: str) -> str:
    return urls.path_of(address).lower().rstrip("/")
