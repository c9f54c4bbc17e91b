"""How much the words of the links to a page count for it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from portal.text import tokens

OWN_DOMAIN_VOTES = 1  # for one wording, however many of a domain's pages repeat it
OTHER_DOMAIN_VOTES = 3
WORDINGS_PER_DOMAIN = 8  # its commonest: varying the words buys no more votes
MOST_WORDINGS = 30
MOST_VOTES = 24  # for one wording; its score has long stopped rising by then
MOST_WORDS = 12  # of one link


class Citation(NamedTuple):
    domain: str
    text: str
    pages: int


def count_votes(citations: Iterable[Citation], domain: str, title: str) -> list[tuple[str, int]]:
    """The wordings of the links to a page with this domain and title, the most voted first."""
    title_words = set(tokens.words(title))
    by_domain: dict[str, Counter[str]] = defaultdict(Counter)
    for citation in citations:
        words = tokens.words(citation.text)[:MOST_WORDS]
        # A site's menus repeat its titles: that says nothing new, and would have nearly every
        # page indexed again at the end of a crawl.
        if words and not (citation.domain == domain and title_words.issuperset(words)):
            by_domain[citation.domain][" ".join(words)] += citation.pages

    votes: Counter[str] = Counter()
    for source, wordings in by_domain.items():
        for wording, _pages in _commonest(wordings, WORDINGS_PER_DOMAIN):
            votes[wording] += OWN_DOMAIN_VOTES if source == domain else OTHER_DOMAIN_VOTES
    return [(text, min(count, MOST_VOTES)) for text, count in _commonest(votes, MOST_WORDINGS)]


def _commonest(counts: Counter[str], limit: int) -> list[tuple[str, int]]:
    """Unlike `most_common`, the same whatever order the database gave."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:limit]
