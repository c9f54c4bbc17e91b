"""One search's list of results: the best, re-ranked, and then the rest as the engine has them."""

from collections import Counter
from collections.abc import Collection, Sequence

from portal.index import engines, tree
from portal.index.engine import Hit
from portal.index.fields import Field
from portal.popularity import audience
from portal.search import candidates, language, refinements
from portal.search.matching.plan import Plan
from portal.search.matching.wording import as_typed
from portal.search.ranking import reranking
from portal.search.ranking.relevance import text_factors
from portal.search.ranking.reranking import Ranked
from portal.search.request import Facet, Order, Refinement, SearchRequest

WINDOW = 200  # how many are re-ranked: the same for every page, which keeps paging stable
SCARCE = 5  # with fewer full matches, partial ones follow
OUTSIDERS = 5  # results of other domains that are sought where one fills the window


class Retrieval:
    def __init__(self, request: SearchRequest) -> None:
        self._request = request
        self.query = language.parse(request.query)
        self.reader = engines.current().reader()
        self.plan = Plan(self.reader, self.query)
        self.factors = text_factors(self.plan)
        self._scoring = tree.AnyOf(tuple(self.factors.values()))
        self.page_factors = reranking.PageFactors(audience.boosts(request.query), request.language)
        hidden = [Refinement(Facet.SITE, site, excluded=True) for site in request.hidden_sites]
        self._refinements = [*request.refinements, *hidden]

        self._gone: set[int] = set()
        self._retrieve()
        if self._gone:  # the index lags behind a ban or a removal: count and rank without them
            self._gone |= candidates.awaiting_removal()
            self._retrieve()

    def between(self, start: int, stop: int) -> list[Ranked]:
        """The results at these places, from 0."""
        if self._request.order == Order.DATE:
            latest = self.reader.latest(self._matching, stop)[start:]
            return self._weigh([(page_id, 0) for page_id in latest])
        found = self.best[start:stop]
        if len(self.best) < min(stop, self.total):
            rest = _without(self._matching, [result.page.page_id for result in self.best])
            hits = self.reader.best(rest, self._scoring, stop - len(self.best))
            found += self._weigh(hits[max(0, start - len(self.best)) :])
        return found

    def find(self, page_id: int) -> Ranked | None:
        for result in self.best:
            if result.page.page_id == page_id:
                return result
        alone = tree.AllOf((self._matching, tree.Ids((page_id,))))
        return next(iter(self._weigh(self.reader.best(alone, self._scoring, 1))), None)

    def missing_words(self, page_ids: Collection[int]) -> dict[int, list[str]]:
        units = self.plan.units if self.relaxed else []
        having = self.reader.scores(list(map(self.plan.has, units)), page_ids)
        return {
            page_id: as_typed(
                unit for unit, pages in zip(units, having, strict=True) if page_id not in pages
            )
            for page_id in page_ids
        }

    def _retrieve(self) -> None:
        plan, by_date = self.plan, self._request.order == Order.DATE
        strict = _without(plan.strict, self._gone)
        # By date, the newest page with any one word would come first: relax as a last resort.
        as_sentence = plan.is_sentence and not by_date
        if not as_sentence:
            self._count(strict)
        # Whether to relax does not depend on refinements, or their counts would not hold.
        is_known = not as_sentence and not self._refinements
        self.full_matches = self.total if is_known else self.reader.count(strict).total
        is_scarce = self.full_matches < (1 if by_date else SCARCE)
        self.relaxed = plan.can_relax and (as_sentence or is_scarce)

        first: list[Ranked] = []
        if self.relaxed:
            if not as_sentence and self.total:
                first = self._rank(self._matching)
            self._count(_without(plan.relaxed, self._gone))
        rest = _without(self._matching, [result.page.page_id for result in first])
        self.best = first + (self._rank(rest) if self.total > len(first) else [])

    def _count(self, matching: tree.Query) -> None:
        self._matching = refinements.narrow(matching, self._refinements)
        self.total, self.counts = refinements.count(self.reader, matching, self._refinements)

    def _rank(self, matching: tree.Query) -> list[Ranked]:
        results = self._weigh(self.reader.best(matching, self._scoring, WINDOW))
        if len(results) == WINDOW and len(self.counts[Facet.SITE]) > 1:
            [(domain, size)] = Counter(result.page.domain for result in results).most_common(1)
            if size > WINDOW - OUTSIDERS:
                others = tree.AllOf((matching,), without=(tree.Terms(Field.DOMAIN, (domain,)),))
                results += self._weigh(
                    self.reader.best(others, self._scoring, OUTSIDERS)[WINDOW - size :]
                )
        return reranking.in_order(results)

    def _weigh(self, hits: Sequence[Hit]) -> list[Ranked]:
        relevance = dict(hits)
        pages = candidates.load(relevance)
        self._gone |= relevance.keys() - pages.keys()
        weigh = self.page_factors.weigh
        return [weigh(pages[page_id], score) for page_id, score in hits if page_id in pages]


def _without(matching: tree.Query, page_ids: Collection[int]) -> tree.Query:
    return tree.AllOf((matching,), without=(tree.Ids(tuple(page_ids)),)) if page_ids else matching
