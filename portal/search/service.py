"""The one search behind the page, the API, the feed and the command."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

from portal.corpus.models import Content
from portal.index import terms, tree
from portal.search import candidates, refinements
from portal.search.filing import Filing, made_under
from portal.search.ranking.reranking import Ranked
from portal.search.request import MOST_PER_PAGE, Order, SearchRequest
from portal.search.results import Result, SearchResults
from portal.search.retrieval import WINDOW, Retrieval
from portal.search.snippets import Highlighter
from portal.search.suggestions import did_you_mean

MOST_RESULTS = 10_000  # that paging reaches; the total counts them all


def search(request: SearchRequest) -> SearchResults:
    """Raises QueryTooLongError and EngineUnavailableError."""
    started = time.perf_counter()
    retrieval, filing, covered = _file(request)
    trail = filing.trail(request.folder) if request.folder else []
    if request.folder and not trail:
        return replace(search(replace(request, folder="")), folder_is_gone=True)

    total, counts = retrieval.total, retrieval.counts
    if trail:
        in_folder = _in_order(filing.results_in(trail[-1]), retrieval, request.order)
        total = len(in_folder)
        counts = refinements.count(retrieval.reader, _ids(in_folder), request.refinements)[1]

    per_page = min(max(1, request.per_page), MOST_PER_PAGE)
    pages = max(1, math.ceil(min(total, MOST_RESULTS) / per_page))
    page = min(max(1, request.page), pages)
    start, stop = (page - 1) * per_page, min(page * per_page, MOST_RESULTS)
    shown = in_folder[start:stop] if trail else retrieval.between(start, stop)
    return SearchResults(
        query=request.query,
        page=page,
        per_page=per_page,
        pages=pages,
        total=total,
        results=_present(shown, retrieval, first_position=start + 1),
        relaxed=retrieval.relaxed,
        suggestion=did_you_mean(request.query, retrieval.full_matches),
        folders=filing.folders,
        trail=trail,
        folders_cover=covered if filing.folders else 0,
        related_terms=filing.related_terms,
        counts=counts,
        partial=retrieval.reader.partial,
        elapsed=time.perf_counter() - started,
    )


def _file(request: SearchRequest) -> tuple[Retrieval, Filing, int]:
    """The search, its folders, and how many results they cover."""
    basis = made_under(request)
    retrieval = Retrieval(replace(request, refinements=basis))
    best = retrieval.best[:WINDOW]
    kept = {result.page.page_id for result in best}
    if basis != request.refinements:
        refined = refinements.narrow(tree.AllOf(()), request.refinements)
        kept = set(retrieval.reader.scores([refined], kept)[0])
    words = [word for run in retrieval.plan.runs for word in run]
    return retrieval, Filing(words, best, basis, kept), len(kept)


def _in_order(results: list[Ranked], retrieval: Retrieval, order: Order) -> list[Ranked]:
    if order == Order.RELEVANCE:
        return results
    by_id = {result.page.page_id: result for result in results}
    return [by_id[page_id] for page_id in retrieval.reader.latest(_ids(results), len(results))]


def _ids(results: Sequence[Ranked]) -> tree.Query:
    return tree.Ids(tuple(result.page.page_id for result in results))


def _present(shown: Sequence[Ranked], retrieval: Retrieval, first_position: int) -> list[Result]:
    page_ids = [ranked.page.page_id for ranked in shown]
    details, missing = candidates.details(page_ids), retrieval.missing_words(page_ids)
    highlighter = Highlighter(retrieval.query)
    results = []
    for position, ranked in enumerate(shown, first_position):
        page, more = ranked.page, details.get(ranked.page.page_id)
        if more is None:  # removed this very moment
            continue
        content = Content.unpack(more.packed)
        result = Result(
            page_id=page.page_id,
            position=position,
            url=page.address,
            site=terms.site_of(page.address),
            domain=page.domain,
            title=more.title,
            snippet=[] if more.nosnippet else highlighter.snippet(content, page.language),
            crawled_at=more.crawled_at,
            language=page.language,
            filetype=more.filetype,
            missing_words=missing[page.page_id],
            more_from_site=ranked.more_from_site,
            copies=more.copies,
            has_cached_copy=not more.noarchive,
            flagged=bool(page.flagged),
        )
        results.append(result)
    return results
