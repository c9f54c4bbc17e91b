"""The "did you mean" line, from the pages' words and never from visitors' queries."""

import re
from collections.abc import Iterator

from portal.corpus import lookup
from portal.corpus.lookup import Known
from portal.search import spelling
from portal.search.language.lexer import Kind, lex, tidy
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
    if len(doubtful) > MOST_CORRECTED:
        return None
    meant = {word: _meant(word, max(1, n * COMMONER)) for word, n in doubtful.items()}
    respelled = query
    for (start, end), word in reversed(typed.items()):
        if better := meant.get(word):
            respelled = respelled[:start] + _cased_like(query[start:end], better) + respelled[end:]
    return respelled if respelled != query else None


def _wanted_words(query: str) -> Iterator[tuple[int, int]]:
    """Where the words stand, leaving out filters, prefixes, exclusions and parts of URLs."""
    depth, left_out_at = 0, None
    for token in lex(query):
        is_left_out = token.kind is Kind.NOT or token.text.lower() == "inurl:"
        if is_left_out and left_out_at is None:
            left_out_at = depth
        if left_out_at is None and isinstance(token.term, Word | Phrase):
            for word in _WORD.finditer(query, token.start, token.start + len(token.text)):
                yield word.span()
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if token.kind in (Kind.TERM, Kind.CLOSE) and left_out_at == depth:
            left_out_at = None


def _meant(word: str, least_pages: int) -> str | None:
    pairs = spelling.halves(word)
    neighbours = spelling.one_slip_away(word)
    known = lookup.words(neighbours.union(*pairs))
    known = {folded: entry for folded, entry in known.items() if entry.pages >= least_pages}
    if close := [entry for entry in known.values() if entry.folded in neighbours]:
        return _likeliest(word, close)
    if least_pages > 1:  # a word that some page has is not doubted on weaker grounds
        return None
    if len(word) >= spelling.SHORTEST_WITH_TWO_SLIPS:
        alike = lookup.words_starting(word[:SHARED_BEGINNING], MOST_COMPARED)
        if close := [entry for entry in alike if spelling.is_two_slips_away(word, entry.folded)]:
            return _likeliest(word, close)
    splits = [
        (min(known[left].pages, known[right].pages), known[left].spelling, known[right].spelling)
        for left, right in pairs
        if left in known and right in known
    ]
    return " ".join(max(splits)[1:]) if splits else None


def _likeliest(word: str, candidates: list[Known]) -> str:
    return max(
        candidates, key=lambda entry: (entry.pages * spelling.odds(word, entry.folded), entry)
    ).spelling


def _cased_like(typed: str, word: str) -> str:
    if typed.isupper() and word.upper() not in Kind.__members__:
        return word.upper()
    return word.capitalize() if typed[0].isupper() else word
