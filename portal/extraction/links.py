"""From the references in a document to URLs in normal form."""

import re
from collections.abc import Iterable
from functools import lru_cache

from portal.extraction import limits
from portal.extraction.document import Link, Refresh, UnreadableError
from portal.net import urls

_PADDING = "".join(map(chr, range(0x21)))  # what the URL standard strips from both ends
_MAX_REFERENCE_LENGTH = 2 * urls.MAX_LENGTH  # keeps data: URLs out of the cache
_UNENDORSED = re.compile(r"\b(?:nofollow|ugc|sponsored)\b", re.IGNORECASE)
_REFRESH = re.compile(
    r"\s*(\d{1,9}(?:\.\d*)?)[\s;,]+(?:url\s*=\s*)?(.+)", re.IGNORECASE | re.DOTALL
)
_HEADER_LINK = re.compile(r'<([^<>]*)>((?:[^<",\n]|"[^"]*")*)')
_HEADER_REL = re.compile(r';\s*rel\s*=\s*("[^"]*"|[^\s;]+)', re.IGNORECASE)

_normalise = lru_cache(maxsize=1 << 15)(urls.normalise)


class Resolver:
    """Resolves the references of one document."""

    def __init__(self, url: str, base: str = "") -> None:
        self.url = url
        self._base = (base and urls.normalise(base, url)) or url
        self._folder = self._base.partition("?")[0].rpartition("/")[0] + "/"

    def resolve(self, reference: str) -> str | None:
        reference = reference.partition("#")[0].strip(_PADDING)
        if len(reference) > _MAX_REFERENCE_LENGTH:
            return None
        # Menus repeat from page to page, and most references depend on the folder alone.
        needs_file = not reference or reference[0] == "?"
        return _normalise(reference, self._base if needs_file else self._folder)

    def resolve_all(self, references: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.resolve, references))))

    def links(self, anchors: Iterable[tuple[str, str, str]]) -> list[Link]:
        """The distinct links to other documents, given the reference, text and rel of each."""
        endorsed: dict[tuple[str, str], bool] = {}
        for reference, text, rel in dict.fromkeys(anchors):
            url = self.resolve(reference)
            if url is None or url == self.url:
                continue
            if rel and _UNENDORSED.search(rel):
                endorsed.setdefault((url, text), False)
            else:
                endorsed[url, text] = True
            if len(endorsed) > limits.MAX_LINKS:
                raise UnreadableError("too_many_links")
        return [Link(url, text, vote) for (url, text), vote in endorsed.items()]

    def refresh(self, content: str) -> Refresh | None:
        """Where `5; url=next.html` leads, unless it only reloads the page."""
        match = _REFRESH.match(content)
        if match is None:
            return None
        reference = match[2]
        if reference[0] in "'\"":
            reference = reference[1:].partition(reference[0])[0]
        url = self.resolve(reference)
        return Refresh(url, float(match[1])) if url and url != self.url else None


def canonical_in_header(header: str, url: str) -> str | None:
    """The canonical URL that a Link header (RFC 8288) names."""
    for reference, parameters in _HEADER_LINK.findall(header):
        rel = _HEADER_REL.search(parameters)
        if rel and "canonical" in rel[1].strip("\"'").lower().split():
            return urls.normalise(reference, url)
    return None
