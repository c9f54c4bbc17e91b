"""Reading from the database what entries are made from, a chunk of pages at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from django.db.models import QuerySet

from portal.corpus.aliases import aliases_of
from portal.corpus.models import Anchor, Content, Outlinks, Page, PageText, Reach, Standing
from portal.index import anchors, terms
from portal.index.anchors import Citation
from portal.index.engine import Entry
from portal.index.entries import Source, is_home, make_entry, prior
from portal.runtime import bulk

CHUNK = 500
TEXTS_AT_ONCE = 100  # they are large


def searchable_pages() -> QuerySet[Page]:
    return Page.objects.exclude(standing=Standing.BANNED).exclude(reach=Reach.NOWHERE)


def load(page_ids: Collection[int]) -> list[Source]:
    """The sources of those of these ids that are searchable pages."""
    pages = list(
        searchable_pages()
        .filter(pk__among=page_ids, text__isnull=False)
        .values_list(
            *("pk", "address", "site__scope", "domain", "title", "language", "filetype"),
            *("crawled_at", "reach", "popularity", "standing", "text__digest"),
            named=True,
        )
    )
    found = [page.pk for page in pages]
    aliases = aliases_of(found)
    links, citations = _links(found), _citations(aliases)
    return [
        Source(
            page_id=page.pk,
            address=page.address,
            is_home=is_home(page.address, aliases[page.pk], page.site__scope),
            domain=page.domain,
            title=page.title,
            language=page.language,
            filetype=page.filetype,
            crawled_at=page.crawled_at,
            own_site_only=page.reach == Reach.OWN_SITE,
            prior=prior(page.popularity, page.standing == Standing.FLAGGED),
            text_digest=page.text__digest,
            links=links.get(page.pk, ""),
            anchoring=anchors.weigh(citations[page.pk], page.domain, page.title),
        )
        for page in pages
    ]


def entries(sources: Iterable[Source]) -> Iterator[Entry]:
    """A page that is deleted meanwhile is left out; its deletion noted another change."""
    for chunk in bulk.chunks(sources, TEXTS_AT_ONCE):
        by_id = {source.page_id: source for source in chunk}
        texts = PageText.objects.filter(pk__among=by_id).values_list("pk", "digest", "packed")
        for page_id, digest, packed in texts:
            yield make_entry(by_id[page_id]._replace(text_digest=digest), Content.unpack(packed))


def _links(page_ids: list[int]) -> dict[int, str]:
    rows = Outlinks.objects.filter(pk__among=page_ids).values_list("pk", "endorsed", "unendorsed")
    return {pk: terms.link_terms(bytes(some) + bytes(others)) for pk, some, others in rows}


def _citations(aliases: Mapping[int, list[int]]) -> dict[int, list[Citation]]:
    pages_of = defaultdict(list)
    for page_id, others in aliases.items():
        for url_id in page_id, *others:
            pages_of[url_id].append(page_id)
    citations = defaultdict(list)
    rows = Anchor.objects.filter(target__among=pages_of, pages__gt=0)
    for target, domain, text, pages in rows.values_list("target", "domain", "text", "pages"):
        for page_id in pages_of[target]:
            citations[page_id].append(Citation(domain, text, pages))
    return citations
