"""Finding pages by the start of their title's words, for completion."""

from portal.index import engines
from portal.index.engine import EngineUnavailableError
from portal.index.fields import OWN_SITE, Field
from portal.index.tree import AllOf, AnyOf, Constant, Phrase, Prefix, Query, Terms
from portal.text import tokens


def pages_titled(typed: str, limit: int) -> list[int]:
    """Pages whose title has all these words, the last perhaps unfinished.

    Short titles and popular pages come first. Completion is a nicety, so no engine is no error.
    """
    *whole, start = tokens.words(typed) or [""]
    if not start:
        return []
    words: list[Query] = [Terms(Field.TITLE_WORDS, (word,), 1) for word in whole]
    matching = AllOf(
        (*words, Prefix(Field.TITLE_WORDS, start)), without=(Terms(Field.REACH, (OWN_SITE,)),)
    )
    if len(whole) > 1:
        words.append(Constant(Phrase(Field.TITLE_WORDS, tuple(whole)), 1))
    try:
        hits = engines.current().reader().best(matching, AnyOf(tuple(words)), limit)
    except EngineUnavailableError:
        return []
    return [page_id for page_id, _score in hits]
