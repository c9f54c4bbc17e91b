"""From the syntax of a query to the engine's tree of what a page must have."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from portal.index import tree
from portal.index.engine import Reader
from portal.index.fields import Field
from portal.search import syntax
from portal.search.matching import filters, similar
from portal.search.matching.vocabulary import Vocabulary
from portal.search.matching.wording import Unit, bare_tokens, runs_of, units_of
from portal.text import tokens


class Scope(NamedTuple):
    words: Field
    stems: Field


ANYWHERE = Scope(Field.WORDS, Field.TEXT)
_SCOPES = {"title": Scope(Field.TITLE_WORDS, Field.TITLE), "url": Scope(Field.URL_WORDS, Field.URL)}


class Conditions:
    """A part that asks for nothing, such as `!!!`, gives None and is left out."""

    def __init__(self, reader: Reader, vocabulary: Vocabulary) -> None:
        self._reader = reader
        self._vocabulary = vocabulary
        self.likenesses: list[tree.Query] = []  # how each `related:` met so far would score

    def of(self, node: syntax.Node, scope: Scope = ANYWHERE) -> tree.Query | None:
        match node:
            case syntax.Word(text):
                return _all_of(self.of_unit(unit, scope) for unit in units_of(text))
            case syntax.Phrase(text):
                return _in_a_row(scope.words, tokens.words(text))
            case syntax.Prefix(text):
                return _prefix(scope.words, bare_tokens(text))
            case syntax.Near(words, distance):
                return _near(scope.words, list(filter(None, map(bare_tokens, words))), distance)
            case syntax.And(parts):
                units, others = self.split(parts)
                wanted = [self.of_unit(unit, scope) for unit in units]
                return _all_of([*wanted, *(self.of(part, scope) for part in others)])
            case syntax.Or(parts):
                options = tuple(filter(None, (self.of(part, scope) for part in parts)))
                return tree.AnyOf(options) if options else None
            case syntax.Not(part):
                unwanted = self.of(part, scope)
                return unwanted and tree.AllOf((), without=(unwanted,))
            case syntax.Within(field, part):
                return self.of(part, _SCOPES[field])
        return self._of_filter(node)

    def split(self, parts: Sequence[syntax.Node]) -> tuple[list[Unit], list[syntax.Node]]:
        """The plain words that count, and the other parts. Stop words count only if alone."""
        others: list[syntax.Node] = [p for p in parts if not isinstance(p, syntax.Word)]
        typed = [u for part in parts if isinstance(part, syntax.Word) for u in units_of(part.text)]
        units = list({unit.tokens: unit for unit in typed}.values())
        telling = [u for u in units if not self._vocabulary.stop_words.issuperset(u.tokens)]
        has_other_words = any(run for part in others for run in runs_of(part))
        return (telling if telling or has_other_words else units), others

    def of_unit(self, unit: Unit, scope: Scope = ANYWHERE) -> tree.Query:
        """As written, or inflected; `e-mail` also as `email`, and an address as what is there."""
        words = unit.tokens
        if len(words) == 1:
            stems = self._vocabulary.stems(words[0])
            return tree.AnyOf((tree.Terms(scope.words, words), tree.Terms(scope.stems, stems)))
        forms: list[tree.Query] = [tree.Phrase(scope.words, words)]
        if scope == ANYWHERE and not tokens.UNSPACED.match(words[0]):
            inflections = self._vocabulary.stems_by_language(words)
            forms += [tree.Phrase(scope.stems, stems) for stems in inflections]
        if scope == ANYWHERE and unit.may_be_address:
            forms.append(filters.site(unit.typed))
        if (joined := "".join(words)).isalpha():
            forms.append(tree.Terms(scope.words, (joined,)))
        return tree.AnyOf(tuple(forms))

    def _of_filter(self, node: syntax.Filter) -> tree.Query:
        match node:
            case syntax.Site(text):
                return filters.site(text)
            case syntax.Filetype(extension):
                return filters.filetype(extension)
            case syntax.Language(code):
                return filters.one_value(Field.LANGUAGE, code.lower())
            case syntax.Before(day):
                return tree.Crawled(before=filters.start_of(day))
            case syntax.After(day):
                return tree.Crawled(since=filters.start_of(day))
            case syntax.LinksTo(url):
                return filters.links_to(url)
            case syntax.Related(url):
                likeness = similar.like(self._reader, filters.url_ids(url))
                self.likenesses.append(likeness.scoring)
                return likeness.matching


def _all_of(conditions: Iterable[tree.Query | None]) -> tree.Query | None:
    """Nested conjunctions as one, so that an exclusion need not start from every page."""
    parts: list[tree.Query] = []
    without: list[tree.Query] = []
    for condition in filter(None, conditions):
        if isinstance(condition, tree.AllOf):
            parts += condition.parts
            without += condition.without
        else:
            parts.append(condition)
    return tree.AllOf(tuple(parts), tuple(without)) if parts or without else None


def _in_a_row(field: Field, words: Sequence[str]) -> tree.Query | None:
    if len(words) > 1:
        return tree.Phrase(field, tuple(words))
    return tree.Terms(field, tuple(words)) if words else None


def _prefix(field: Field, words: Sequence[str]) -> tree.Query | None:
    return tree.Prefix(field, words[-1], after=tuple(words[:-1])) if words else None


def _near(field: Field, operands: Sequence[Sequence[str]], distance: int) -> tree.Query | None:
    slop = max(0, distance - 1)
    pairs = [
        tree.AnyOf(
            tuple(tree.Phrase(field, (a[-1], b[0]), slop=slop) for a, b in (pair, pair[::-1]))
        )
        for pair in pairwise(operands)
    ]
    return _all_of([*(_in_a_row(field, words) for words in operands), *pairs])
