"""The work on a body that no address changes, done once for the copies that arrive together.

Sites serve one body at several addresses: with and without `index.html`, under each language that
it is not translated into, with a parameter that changes nothing.
"""

from collections import OrderedDict
from collections.abc import Mapping
from functools import cached_property

from portal.corpus.fingerprints import Fingerprint, fingerprint
from portal.extraction.documents import CONTENT_HEADERS, Draft, draft_of
from portal.search.folders import topics
from portal.spam.signals.stuffing import Repetition, repetition_in
from portal.text import tokens

# What each process keeps. A study takes a few times the memory of its body.
MOST_STUDIES = 256
MOST_BODY_BYTES = 6_000_000  # together


class Study:
    """Its values are shared between addresses, and so are never changed."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @cached_property
    def words(self) -> list[str]:
        return tokens.words(self.draft.document.text)

    @cached_property
    def topics(self) -> bytes:
        return topics.describe(self.draft.document, self.words)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return fingerprint(self.draft.document.title, self.words)

    @cached_property
    def repetition(self) -> Repetition:
        return repetition_in(self.draft.document, self.words)


class RecentStudies:
    def __init__(self) -> None:
        # By the body itself: a hostile page could be made to share a quick hash with another.
        self._studies: OrderedDict[tuple[bytes, tuple], Study] = OrderedDict()
        self._body_bytes = 0

    def of(
        self, url: str, body: bytes, headers: Mapping[str, str], stylesheets: Mapping[str, str]
    ) -> Study:
        key = (body, tuple(map(headers.get, CONTENT_HEADERS)))
        known = self._studies.get(key)
        if known and known.draft.holds_at(url, stylesheets):
            self._studies.move_to_end(key)
            return known
        study = self._studies[key] = Study(draft_of(url, body, headers, stylesheets))
        self._body_bytes += 0 if known else len(body)
        while len(self._studies) > MOST_STUDIES or self._body_bytes > MOST_BODY_BYTES:
            (oldest, _), _ = self._studies.popitem(last=False)
            self._body_bytes -= len(oldest)
        return study
