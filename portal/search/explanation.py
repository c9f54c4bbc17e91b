"""Why this result: each factor's part in the score that placed it."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from portal.index.engine import BASE_SCORE
from portal.search import candidates
from portal.search.filing import made_under
from portal.search.ranking.reranking import PAGE_FACTORS
from portal.search.request import SearchRequest
from portal.search.results import Explanation, Share
from portal.search.retrieval import Retrieval

LABELS = {
    "match": _("Matches the search"),
    "text": _("The words in the text, by how often and how rare"),
    "title": _("The words in the title"),
    "url": _("The words in the address"),
    "lead": _("The words at the start of the text"),
    "emphasis": _("The words in headings or in bold"),
    "anchors": _("The words in links to this page"),
    "exact": _("The words exactly as typed"),
    "phrase": _("The query as an exact phrase"),
    "proximity": _("The words near each other"),
    "name": _("The query is the page's name"),
    "home": _("The home page of the site named"),
    "likeness": _("Words shared with the other page"),
    "popularity": _("Links from other pages"),
    "audience": _("Visitors' choices for this query"),
    "language": _("In your language"),
    "flagged": _("Suspected of spam"),
    "crowding": _("Other results from this site come first"),
}


def explain(request: SearchRequest, page_id: int) -> Explanation | None:
    """None if the search does not find this page."""
    retrieval = Retrieval(replace(request, refinements=made_under(request)))
    ranked = retrieval.find(page_id) if 0 <= page_id < 2**63 else None
    details = candidates.details([page_id]).get(page_id) if ranked else None
    if ranked is None or details is None:
        return None

    scores = retrieval.reader.scores(list(retrieval.factors.values()), [page_id])
    points = {n: found.get(page_id, 0) for n, found in zip(retrieval.factors, scores, strict=True)}
    points["text" if points["text"] else "match"] = points["text"] + BASE_SCORE
    score = ranked.relevance
    multipliers = (*retrieval.page_factors.multipliers(ranked.page), ranked.crowding)
    for name, multiplier in zip((*PAGE_FACTORS, "crowding"), multipliers, strict=True):
        points[name] = score * (multiplier - 1)
        score *= multiplier
    gained = sum(value for value in points.values() if value > 0)
    shares = [Share(name, value, value / gained) for name, value in points.items() if value]
    return Explanation(
        page_id=page_id,
        url=ranked.page.address,
        title=details.title,
        score=ranked.score,
        shares=sorted(shares, key=lambda share: -share.points),
        missing_words=retrieval.missing_words([page_id])[page_id],
    )
