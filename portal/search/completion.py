"""Completion while typing, from titles and the lexicon and never from visitors' queries."""

import re

from portal.corpus import lookup
from portal.corpus.models import Page, Reach, Standing
from portal.index.titles import pages_titled
from portal.search.language.lexer import Kind, QueryTooLongError, lex, tidy
from portal.search.syntax import Word
from portal.text import tokens

MOST_COMPLETIONS = 8
MOST_TITLES = 5  # of those for a single word, unless too few words begin so
SHORTEST_BEGINNING = 2  # characters
LONGEST_TITLE = 80

_BRACKETS = (Kind.OPEN, Kind.CLOSE)
# Not the end of a compound: the lexicon would make os.page of os.pa.
_LAST_WORD = re.compile(r"(?<![^\s(:'’])(?:[^\W_][\u0300-\u036f]*){2,30}$")
_TITLE_SEPARATOR = re.compile(r" (?:[-–—|·•»›]|::|--) ")
_SECTION_NUMBER = re.compile(r"^(?:(?:\d+|[A-Z])\.)+\d* ")


def complete(typed: str) -> list[str]:
    """Whole queries that someone who has typed this much may be about to ask."""
    query = tidy(typed)
    try:
        parts = lex(typed)
    except QueryTooLongError:
        return []
    if len(query) < SHORTEST_BEGINNING or not parts:
        return []
    is_plain = all(isinstance(part.term, Word) for part in parts)
    titles = _titles(query) if is_plain else []
    is_in_a_word = isinstance(parts[-1].term, Word) and not typed[-1].isspace()
    words = _words(query) if is_in_a_word else []
    # One word is best finished as a word. After several, a title is known to hold them all.
    if len(parts) == 1:
        ordered = words[: MOST_COMPLETIONS - min(len(titles), MOST_TITLES)] + titles + words
    else:
        ordered = titles or words
    distinct = {tokens.fold(query): query}
    for completion in ordered:
        distinct.setdefault(tokens.fold(completion), completion)
    return list(distinct.values())[1 : MOST_COMPLETIONS + 1]


def _words(query: str) -> list[str]:
    last = _LAST_WORD.search(query)
    if last is None:
        return []
    known = lookup.words_starting(tokens.fold(last[0]), MOST_COMPLETIONS + 1)
    return [query[: last.start()] + word.spelling for word in known]


def _titles(query: str) -> list[str]:
    """The part of each title that has the words: "4.2. Joins — SQL guide" offers "Joins"."""
    ids = pages_titled(query, 2 * MOST_COMPLETIONS)
    pages = Page.objects.filter(pk__among=ids, standing=Standing.GOOD, reach=Reach.EVERYWHERE)
    titles = dict(pages.values_list("pk", "title"))
    *whole, beginning = tokens.words(query)
    return [
        _as_plain_words(_SECTION_NUMBER.sub("", part))
        for page_id in ids
        for part in _TITLE_SEPARATOR.split(tidy(titles.get(page_id, "")))
        if len(part) <= LONGEST_TITLE
        and set(words := tokens.words(part)).issuperset(whole)
        and any(word.startswith(beginning) for word in words)
    ]


def _as_plain_words(title: str) -> str:
    """Nothing in a title may act as an operator: "ls -l" must not exclude its own page."""
    if all(part.kind in _BRACKETS or isinstance(part.term, Word) for part in lex(title)):
        return title
    return " ".join(re.findall(r"\w+", title.lower()))
