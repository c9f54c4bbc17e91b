"""Linked style sheets, and reading a page again when one of them could change its verdict."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.utils import timezone

from portal.corpus import repository
from portal.corpus.models import Page, Response
from portal.extraction import visibility
from portal.frontier.models import Url
from portal.runtime import bulk
from portal.runtime.compression import decompress
from portal.spam.evidence import Signal
from portal.spam.models import Flag, Stylesheet, StylesheetUse
from portal.spam.signals import sheet_digest

MAX_SHEETS_PER_SITE = 200  # the latest are kept: some sites give each page a sheet of its own


def save(url_id: int, css_text: str) -> None:
    """Keep a sheet that was fetched. An empty text stands for one that is gone."""
    css = visibility.condense(css_text)
    digest = sheet_digest(css)
    stored = Stylesheet.objects.filter(pk=url_id).values_list("digest", flat=True).first()
    if digest == (sheet_digest("") if stored is None else stored):
        return
    site_id = Url.objects.values_list("site_id", flat=True).get(pk=url_id)
    Stylesheet(
        url_id=url_id, site_id=site_id, css=css, digest=digest, saved_at=timezone.now()
    ).save()
    latest_first = Stylesheet.objects.filter(site=site_id).order_by("-saved_at").values("pk")
    Stylesheet.objects.filter(pk__in=latest_first[MAX_SHEETS_PER_SITE:]).delete()
    users = StylesheetUse.objects.filter(sheet_id=url_id).values_list("page_id", flat=True)
    repository.read_again(_affected(css, list(users)))


def for_sites(site_ids: Iterable[int]) -> Mapping[str, str]:
    """The sites' sheets, by URL."""
    sheets = Stylesheet.objects.filter(site__among=site_ids)
    return dict(sheets.values_list("url__address", "css"))


def note_uses(read_with: Mapping[int, Mapping[int, int]]) -> None:
    """Record the sheets of pages, given for each the digests of those that it was read with."""
    uses = {(page_id, sheet_id) for page_id, sheets in read_with.items() for sheet_id in sheets}
    known = StylesheetUse.objects.filter(page__among=read_with)
    stored = {(page, sheet): pk for pk, page, sheet in known.values_list("pk", "page", "sheet_id")}
    if dropped := [stored[use] for use in stored.keys() - uses]:
        StylesheetUse.objects.filter(pk__among=dropped).delete()
    bulk.insert(StylesheetUse, ["page", "sheet_id"], uses - stored.keys())
    if uses:
        _catch_up(read_with, uses)


def _catch_up(read_with: Mapping[int, Mapping[int, int]], uses: set[tuple[int, int]]) -> None:
    """Another worker may have saved a sheet while these pages were being read."""
    sheets = Stylesheet.objects.filter(pk__among={sheet_id for _, sheet_id in uses})
    digests = dict(sheets.values_list("pk", "digest"))
    behind = defaultdict(list)
    for page_id, sheet_id in uses:
        if sheet_id in digests and digests[sheet_id] != read_with[page_id][sheet_id]:
            behind[sheet_id].append(page_id)
    for sheet in Stylesheet.objects.filter(pk__among=behind) if behind else ():
        # A page is read with the sheets of its own site alone.
        pages = Page.objects.filter(pk__among=behind[sheet.pk], site=sheet.site_id)
        repository.read_again(_affected(sheet.css, list(pages.values_list("pk", flat=True))))


def _affected(css: str, page_ids: Collection[int]) -> list[int]:
    """The pages in which the sheet might hide something, or show what seemed hidden."""
    flagged = Flag.objects.filter(page__among=page_ids, signal=Signal.HIDDEN_TEXT)
    affected = set(flagged.values_list("page_id", flat=True))
    if visibility.can_hide(css):
        responses = Response.objects.filter(url__among=page_ids)
        for url_id, body in responses.values_list("url_id", "compressed").iterator(100):
            if visibility.can_hide(css, decompress(body)):
                affected.add(url_id)
    return list(affected)
