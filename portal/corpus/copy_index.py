"""Finding the stored pages that a text may be a copy of, without looking at the others."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain

from portal.corpus.fingerprints import Fingerprint, band_keys
from portal.corpus.models.copies import Bucket, Print
from portal.runtime import bulk

# A full bucket takes no more pages, which bounds the work for each. Its pages are either copies
# of one text, and then any of them leads to the group, or they share only a template.
BUCKET_SIZE = 32


def load_prints(page_ids: Collection[int]) -> dict[int, Fingerprint]:
    if not page_ids:
        return {}
    rows = Print.objects.filter(page_id__among=page_ids).values_list("pk", *Fingerprint._fields)
    return {row[0]: Fingerprint._make(row[1:]) for row in rows}


class Buckets:
    """The buckets of some fingerprints, read in one query and written back together."""

    def __init__(self, prints: Mapping[int, Fingerprint]) -> None:
        self._keys = {page: [text.digest, *band_keys(text)] for page, text in prints.items()}
        wanted = {key for keys in self._keys.values() for key in keys}
        rows = Bucket.objects.filter(key__among=wanted).values_list("key", "pages")
        self._pages = {key: array("q", pages) for key, pages in rows}
        self._changed: set[int] = set()

    def pages(self) -> set[int]:
        return {page for pages in self._pages.values() for page in pages}

    def twin(self, page: int) -> int | None:
        """The page that stands in the index for all that have this one's very fingerprint."""
        return next(iter(self._pages.get(self._keys[page][0], ())), None)

    def neighbours(self, page: int) -> Iterator[int]:
        buckets = filter(None, map(self._pages.get, self._keys[page][1:]))
        return iter(dict.fromkeys(chain.from_iterable(buckets)))

    def add(self, page: int) -> None:
        for key in self._keys[page]:
            pages = self._pages.get(key)
            if pages is None:
                pages = self._pages[key] = array("q")
            if len(pages) < BUCKET_SIZE:
                pages.append(page)
                self._changed.add(key)

    def discard(self, page_ids: Iterable[int]) -> None:
        for page in page_ids:
            for key in self._keys[page]:
                if page in self._pages.get(key, ()):
                    self._pages[key].remove(page)
                    self._changed.add(key)

    def save(self) -> None:
        rows = [(key, self._pages[key].tobytes()) for key in sorted(self._changed)]
        filled = [row for row in rows if row[1]]
        bulk.insert(Bucket, ["key", "pages"], filled, key=["key"], replace=["pages"])
        if emptied := [key for key, pages in rows if not pages]:
            Bucket.objects.filter(key__among=emptied).delete()
