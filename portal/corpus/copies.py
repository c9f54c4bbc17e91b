"""One searchable copy of each page. All but `update` run in the caller's transaction."""

from collections.abc import Collection, Mapping

from django.db.models import F
from xxhash import xxh3_64_intdigest

from portal.corpus import canonicals, copy_groups, keepers
from portal.corpus.copy_index import load_prints
from portal.corpus.fingerprints import SHORT_TEXT, Fingerprint
from portal.corpus.models import Page, Standing
from portal.corpus.models.copies import Print
from portal.runtime import bulk

_CHUNK = 500  # pages or groups in one transaction of `update`


def record(prints: Mapping[int, Fingerprint]) -> None:
    """Take the fingerprints of pages that were just saved, new or changed."""
    pages = Page.objects.filter(url_id__among=prints).values_list("pk", "site_id", "standing")
    texts = _narrowed(prints, {page: site for page, site, _ in pages})
    active = {page: texts[page] for page, _, standing in pages if standing != Standing.BANNED}
    regrouping = _Regrouping(texts)
    fields = ["active", "binds", *Fingerprint._fields]
    rows = [(page, page in active, False, *text) for page, text in texts.items()]
    bulk.insert(Print, ["page", *fields], rows, key=["page"], replace=fields)
    regrouping.finish(active)


def release(page_ids: Collection[int]) -> None:
    """Let other copies take over from pages that are about to be deleted or banned."""
    regrouping = _Regrouping(page_ids)
    Print.objects.filter(page_id__among=page_ids).update(active=False)
    regrouping.finish({})


def restore(page_ids: Collection[int]) -> None:
    """Undo `release`."""
    released = Print.objects.filter(page_id__among=page_ids, active=False)
    prints = load_prints(list(released.values_list("pk", flat=True)))
    released.update(active=True)
    _Regrouping(()).finish(prints)


def other_addresses(page_id: int, limit: int = 100) -> list[str]:
    """The addresses that fold into this page, with one for each other site first."""
    others = Page.objects.filter(url__target=page_id)
    return list(others.order_by("reach", "address").values_list("address", flat=True)[:limit])


def update() -> None:
    """Take account of what has changed around the pages: redirects, links, flags and mirrors."""
    declaring = Page.objects.filter(canonical__isnull=False).exclude(url__reason="canonical")
    for pages in bulk.chunks(list(declaring.values_list("pk", flat=True)), _CHUNK):
        with bulk.writing():
            joined = copy_groups.join({}, canonicals.declared_by(pages).canonicals)
            keepers.reconsider(joined, {})
    groups = Print.objects.filter(group__isnull=False, group=F("pk")).values_list("pk", flat=True)
    for chunk in bulk.chunks(list(groups), _CHUNK):
        with bulk.writing():
            keepers.elect(chunk)


class _Regrouping:
    """Takes pages out of their groups, and later puts back those that are to stay."""

    def __init__(self, page_ids: Collection[int]) -> None:
        self._loose: dict[int, Fingerprint] = {}
        self._left: dict[int, int] = {}
        self._take_out(page_ids)
        for page in page_ids:
            self._loose.pop(page, None)

    def finish(self, arriving: Mapping[int, Fingerprint]) -> None:
        declared = self._declarations(arriving)
        if looping := declared.looping.difference(arriving, self._loose):
            # They were believed until the page that closes their loop arrived.
            self._take_out(looping)
            declared = self._declarations(arriving)
        joined = copy_groups.join({**self._loose, **arriving}, declared.canonicals)
        keepers.reconsider(joined, self._left)

    def _take_out(self, page_ids: Collection[int]) -> None:
        departure = copy_groups.leave(page_ids)
        self._loose |= departure.prints
        self._left |= departure.groups

    def _declarations(self, arriving: Collection[int]) -> canonicals.Declarations:
        pages = [*self._loose, *arriving]
        return canonicals.declared_by([*pages, *canonicals.naming(pages)])


def _narrowed(
    prints: Mapping[int, Fingerprint], sites: Mapping[int, int]
) -> dict[int, Fingerprint]:
    """Two sites may well say the same few words, so a short text has twins in its own alone. A
    page without words, such as a picture or a scan, also needs the same bytes.
    """
    salts = {page: site for page, site in sites.items() if prints[page].length < SHORT_TEXT}
    if wordless := [page for page in salts if not prints[page].length]:
        bodies = Page.objects.filter(pk__among=wordless).values_list("pk", "response__compressed")
        for page, body in bodies:
            salts[page] ^= xxh3_64_intdigest(body) >> 1 if body else page
    salted = {p: prints[p]._replace(digest=prints[p].digest ^ salt) for p, salt in salts.items()}
    return {page: salted.get(page, prints[page]) for page in sites}
