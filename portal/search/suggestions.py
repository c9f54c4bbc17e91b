"""The "did you mean" line, from the pages' words and never from visitors' queries."""

import re
from collections.abc import Iterator

from portal.corpus import lookup
from portal.corpus.lookup import Known
from portal.index import engines
from portal.search import spelling
from portal.search.language.lexer import Kind, lex, tidy
from portal.search.matching.vocabulary import Vocabulary
from portal.search.syntax import Phrase, Word
from portal.text.tokens import fold

PLENTY = 100  # a query that finds so many pages needs no help
RARE = 2  # a word on so few pages may be a slip of their authors' too
RARE_SHARE = 1 / 5000  # and so may one on such a share of a large corpus
COMMONER = 30  # how many times commoner than a rare word its neighbour must be
MOST_CORRECTED = 3  # with more doubtful words than this, the query is in another language
SHARED_BEGINNING = 3  # letters that a word with two slips must have right
MOST_COMPARED = 400  # of the commonest words with that beginning

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\xad])+")
_ADDRESS = re.compile(r"://|^www\.|\w@\w|\w\.[a-z]{2,3}(?:[:/]|$)")  # pasted more than typed


def did_you_mean(query: str, found: int) -> str | None:
    """The query with its doubtful words respelled, if that is likely to find more.

    `found` is how many pages match all of it. Each word is on that many at least, though the
    lexicon may not know it: in another inflection, in a URL, or on a page just crawled.
    """
    if found >= PLENTY:
        return None
    query = tidy(query)
    typed = {span: fold(query[slice(*span)]) for span in _wanted_words(query)}
    words = set(filter(spelling.can_be_misspelt, typed.values()))
    if not words:
        return None
    pages = {word: known.pages for word, known in lookup.words([*words, ""]).items()}
    rare = max(RARE, pages.get("", 0) * RARE_SHARE)
    doubtful = {word: n for word in words if (n := max(found, pages.get(word, 0))) <= rare}
    if doubtful:  # the lexicon counts spellings, but "river" also finds the pages with "rivers"
        frequency = Vocabulary(engines.current().reader(), doubtful).frequency
        doubtful = {
            w: n for w, known in doubtful.items() if (n := max(known, frequency(w))) <= rare
        }
    if len(doubtful) > MOST_CORRECTED:
        return None
    # In a large corpus, almost anything is one slip away from a word that some page has once.
    least_evidence = min(1, pages.get("", 0) * RARE_SHARE)
    meant = {word: _meant(word, n, least_evidence) for word, n in doubtful.items()}
    respelled = query
    for (start, end), word in reversed(typed.items()):
        if better := meant.get(word):
            respelled = respelled[:start] + _cased_like(query[start:end], better) + respelled[end:]
    return respelled if respelled != query else None


def _wanted_words(query: str) -> Iterator[tuple[int, int]]:
    """Where the words stand, leaving out filters, prefixes, exclusions and addresses."""
    depth, left_out_at = 0, None
    for token in lex(query):
        is_left_out = token.kind is Kind.NOT or token.text.lower() == "inurl:"
        if is_left_out and left_out_at is None:
            left_out_at = depth
        is_worded = isinstance(token.term, Word | Phrase) and not _ADDRESS.search(token.text)
        if left_out_at is None and is_worded:
            for word in _WORD.finditer(query, token.start, token.start + len(token.text)):
                yield word.span()
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if token.kind in (Kind.TERM, Kind.CLOSE) and left_out_at == depth:
            left_out_at = None


def _meant(word: str, its_pages: int, least_evidence: float) -> str | None:
    pairs = spelling.halves(word)
    neighbours = spelling.one_slip_away(word)
    known = lookup.words(neighbours.union(*pairs))
    close = [known[other] for other in neighbours.intersection(known)]
    if its_pages:  # a word that some page has is doubted only on the strongest grounds
        commoner = [other for other in close if other.pages >= COMMONER * its_pages]
        return _likeliest(word, commoner, least_evidence)
    if meant := _likeliest(word, close, least_evidence):
        return meant
    if len(word) >= spelling.SHORTEST_WITH_TWO_SLIPS:
        alike = lookup.words_starting(word[:SHARED_BEGINNING], MOST_COMPARED)
        close = [other for other in alike if spelling.is_two_slips_away(word, other.folded)]
        if meant := _likeliest(word, close, least_evidence):
            return meant
    splits = [
        Known(word, f"{left.spelling} {right.spelling}", min(left.pages, right.pages))
        for left, right in ((known.get(left), known.get(right)) for left, right in pairs)
        if left and right
    ]
    return max(splits, key=lambda split: split.pages).spelling if splits else None


def _likeliest(word: str, candidates: list[Known], least_evidence: float) -> str | None:
    weighed = [(c.pages * spelling.odds(word, c.folded), c.spelling) for c in candidates]
    evidence, likeliest = max(weighed, default=(0, None))
    return likeliest if evidence >= least_evidence else None


def _cased_like(typed: str, word: str) -> str:
    if typed.isupper() and word.upper() not in Kind.__members__:
        return word.upper()
    return word.capitalize() if typed[0].isupper() else word
