from portal.corpus.models import Content
from portal.search.results import Segment
from portal.search.snippets import cutting
from portal.search.snippets.finder import Finder, Sought
from portal.search.snippets.passages import best_passage
from portal.search.snippets.terms import terms_of
from portal.search.syntax import Node

SHORTEST_DESCRIPTION = 40  # characters; a shorter one says less than the text's own beginning
MOST_MARKED_WORDS = 50_000  # read in one text; after that it is shown without more marks


class Highlighter:
    """Shows one query's words in any number of texts."""

    def __init__(self, query: Node) -> None:
        self._query = query
        self._sought: dict[str, list[Sought]] = {}

    def snippet(self, content: Content, language: str) -> list[Segment]:
        """The passage of a page's text or description that best answers the query."""
        terms = self._terms(language)
        source, passage = content.text, best_passage(content.text, terms)
        if len(content.description) >= SHORTEST_DESCRIPTION or not passage.score:
            described = best_passage(content.description, terms)
            is_fit = described.score or len(content.description) >= SHORTEST_DESCRIPTION
            if not source or (is_fit and described.score >= passage.score):
                source, passage = content.description, described
        if passage.score:
            cut = cutting.cut(source, passage.start, passage.end)
        else:
            cut = cutting.lead(source)
        return [
            *([Segment("… ")] if cut.starts_midway else []),
            *self.mark(cut.text, language),
            *([Segment(" …")] if cut.ends_midway else []),
        ]

    def mark(self, text: str, language: str) -> list[Segment]:
        """The whole text, in segments that are the query's words or are not."""
        finder = Finder(text, MOST_MARKED_WORDS)
        spans = [span for term in self._terms(language) for span in finder.find(term, 0, len(text))]
        edges = [0]  # unmarked and marked segments take turns between them
        for start, end in sorted(spans):
            if start <= edges[-1] and len(edges) > 1:
                edges[-1] = max(edges[-1], end)
            else:
                edges += [start, end]
        edges.append(len(text))
        return [
            Segment(text[edges[n] : edges[n + 1]], n % 2 == 1)
            for n in range(len(edges) - 1)
            if edges[n] < edges[n + 1]
        ]

    def _terms(self, language: str) -> list[Sought]:
        if language not in self._sought:
            self._sought[language] = [Sought(term) for term in terms_of(self._query, language)]
        return self._sought[language]
