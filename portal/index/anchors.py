"""How much the words of the links to a page count for it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from portal.text import tokens

# A domain votes once for a word, however many of its pages and links repeat it.
OWN_DOMAIN_VOTES = 1
OTHER_DOMAIN_VOTES = 3
LEVELS = (1, 3, 6, 24)  # the votes that each takes: own links, then 1, 2 and 8 other domains
WORDINGS_PER_DOMAIN = 8  # its commonest
MOST_WORDINGS = 30
MOST_WORDS = 12  # of one link
# A link that has only such words says where it leads from here, not what is there.
_NAVIGATION = """
    back click continue here home link more next page prev previous read this top up
    accueil cliquez en haut ici la lien lire plus précédent précédente retour savoir sommaire suite
    suivant suivante
"""
NAVIGATION = frozenset(tokens.words(_NAVIGATION))


class Citation(NamedTuple):
    domain: str
    text: str
    pages: int


class Anchoring(NamedTuple):
    wordings: list[str]  # the most voted first
    levels: dict[str, int]  # of each of their words, from 1


def weigh(citations: Iterable[Citation], domain: str, title: str) -> Anchoring:
    """What the links say of a page that has this domain and title."""
    wording_votes: Counter[str] = Counter()
    word_votes: Counter[str] = Counter()
    for source, wordings in _by_domain(citations, domain, title).items():
        votes = OWN_DOMAIN_VOTES if source == domain else OTHER_DOMAIN_VOTES
        chosen = _commonest(wordings, WORDINGS_PER_DOMAIN)
        wording_votes.update(dict.fromkeys(chosen, votes))
        word_votes.update(dict.fromkeys(" ".join(chosen).split(), votes))
    kept = _commonest(wording_votes, MOST_WORDINGS)
    return Anchoring(kept, {w: bisect_right(LEVELS, word_votes[w]) for w in " ".join(kept).split()})


def _by_domain(citations: Iterable[Citation], domain: str, title: str) -> dict[str, Counter[str]]:
    # A site's menus repeat its titles: that says nothing new, and would have nearly every page
    # indexed again at the end of a crawl.
    known_at_home = NAVIGATION.union(tokens.words(title))
    by_domain: dict[str, Counter[str]] = defaultdict(Counter)
    for citation in citations:
        words = tokens.words(citation.text)[:MOST_WORDS]
        if not (known_at_home if citation.domain == domain else NAVIGATION).issuperset(words):
            by_domain[citation.domain][" ".join(words)] += citation.pages
    return by_domain


def _commonest(counts: Counter[str], limit: int) -> list[str]:
    """Unlike `most_common`, the same whatever order the database gave."""
    return sorted(counts, key=lambda text: (-counts[text], text))[:limit]
