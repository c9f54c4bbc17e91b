"""What a page is about: all that folders need of it, worked out once, when it is read."""

import re
from collections import Counter
from itertools import filterfalse

from portal.extraction.document import Document
from portal.search.folders import blob
from portal.search.folders.blob import MENTION
from portal.search.folders.grammar import Grammar, grammar_of
from portal.search.folders.phrases import IN_HEADING, IN_SENTENCE, Phrases
from portal.text import tokens

# How much of a page is read. More gives somewhat better labels, at a cost in proportion.
COUNTED_WORDS = 700
TITLE_CHARACTERS = 200
HEADINGS = 30
HEADING_CHARACTERS = 300
LONGEST_HEADING = 60  # characters; a longer one is a sentence, and names no topic
OPENING_CHARACTERS = 700
WEIGHED_WORDS = 40  # the most frequent; enough to fill a blob once their forms are put together

SHORT_PAGE = 200  # words; such a page has few phrases, and room for their nouns as well
TITLE_REPEATS = 2  # a word of the title counts as this many in the text
VAGUE_MENTION = 1  # against MENTION for any other word
TITLE_STRENGTH = 3 * MENTION
HEADING_STRENGTH = MENTION + 1
STANDING_OUT = HEADING_STRENGTH + MENTION  # in a heading and in the text, or better

_TITLE_SEPARATOR = re.compile(r"\s(?:[-–—|·•/]|::|--)\s")


def describe(document: Document, words: list[str]) -> bytes:
    """The page's weightiest terms and its best noun phrases. `words` are those of its text."""
    grammar = grammar_of(document.language)
    title = _own_title(document)
    weights = _weigh_stems(tokens.words(title) * TITLE_REPEATS + words[:COUNTED_WORDS], grammar)
    phrases = Phrases(grammar)
    phrases.read(title, IN_HEADING, TITLE_STRENGTH)
    if "nosnippet" not in document.directives:
        headings = "\n".join([h for h in document.headings[:HEADINGS] if len(h) <= LONGEST_HEADING])
        phrases.read(_cut(headings, HEADING_CHARACTERS), IN_HEADING, HEADING_STRENGTH)
        opening = f"{document.description}\n{document.text[:OPENING_CHARACTERS]}"
        # Where there are headings, they decide what stands out, and repetition cannot.
        most = STANDING_OUT - 1 if headings else None
        phrases.read(_cut(opening, OPENING_CHARACTERS), IN_SENTENCE, MENTION, most)
    if len(words) < SHORT_PAGE:
        phrases.add_inner_phrases()
    return blob.pack(weights, phrases.best(weights))


def _own_title(document: Document) -> str:
    """The title without the site's name: what a top heading repeats of it, or its first part."""
    parts = _TITLE_SEPARATOR.split(_cut(document.title, TITLE_CHARACTERS))
    repeated = [
        "\n".join([part for part in parts if part in heading]) for heading in document.headings[:2]
    ]
    return max(repeated, key=len, default="") or parts[0]


def _weigh_stems(words: list[str], grammar: Grammar) -> dict[str, int]:
    """The most frequent stems and their weights, heaviest first."""
    counts = Counter(filterfalse(grammar.empty_words.__contains__, words))
    weights: dict[str, int] = {}
    for word in sorted(counts, key=counts.__getitem__, reverse=True)[:WEIGHED_WORDS]:
        if len(word) > 1 and not (len(word) < 3 and word.isdigit()):
            stem = grammar.stem_of[word]
            mention = VAGUE_MENTION if stem in grammar.vague_stems else MENTION
            weights[stem] = weights.get(stem, 0) + mention * counts[word]
    return {stem: weights[stem] for stem in sorted(weights, key=weights.__getitem__, reverse=True)}


def _cut(text: str, length: int) -> str:
    """The start of a text, ending between two words."""
    return text if len(text) <= length else text[: text.rfind(" ", 0, length) + 1]
