"""What a page is about: all that folders need of it, worked out once, when it is read."""

import re
from collections import Counter, defaultdict
from itertools import chain, islice
from math import log2

from portal.extraction.document import Document
from portal.search.folders import blob, grammar
from portal.search.folders.phrases import Terms, noun_phrases
from portal.text import tokens

# How much of a page is read. More gives somewhat better labels, at a cost in proportion.
COUNTED_WORDS = 1500
TITLE_CHARACTERS = 200
HEADING_CHARACTERS = 400
OPENING_CHARACTERS = 1500

# What a mention counts for, where one in the text counts for 1.
TITLE_MENTION = 2
HEADING_MENTION = 1.5
VAGUE_MENTION = 0.3

STEPS = 24  # weights and strengths are stored as logarithms, with this many steps to a doubling

_TITLE_SEPARATOR = re.compile(r"\s(?:[-–—|·•»«/]|::|--)\s")


def describe(document: Document, words: list[str]) -> bytes:
    """The page's weightiest terms and its best noun phrases. `words` are those of its text."""
    title = _own_title(document)
    mentions = _count_terms(title, words, document.language)
    phrases = _best_phrases(title, document, mentions)
    weightiest = sorted(mentions, key=mentions.__getitem__, reverse=True)
    terms = dict.fromkeys(chain(*(phrase.terms for phrase in phrases), weightiest))
    weights = {term: _stored(mentions[term] or 1) for term in islice(terms, blob.TERMS)}
    return blob.pack(weights, phrases)


def key_words(topics: bytes | memoryview, limit: int = 8) -> list[str]:
    """The words that best tell what the page is about, best first: a query for similar pages."""
    found: dict[str, str] = {}
    for phrase in blob.spellings(blob.readable(topics)):
        for word in re.findall(r"[^\W\d_]\w{2,}", phrase):
            found.setdefault(tokens.fold(word), word)
    return list(found.values())[:limit]


def _own_title(document: Document) -> str:
    """The title without the name of the site: the part that the first heading repeats, if any."""
    parts = _TITLE_SEPARATOR.split(document.title[:TITLE_CHARACTERS])
    heading = document.headings[0] if document.headings else ""
    return " | ".join(part for part in parts if part in heading) or parts[0]


def _count_terms(title: str, words: list[str], language: str) -> defaultdict[int, float]:
    counts = Counter(words[:COUNTED_WORDS])
    counts.update(tokens.words(title) * TITLE_MENTION)
    mentions: defaultdict[int, float] = defaultdict(float)
    for word, count in counts.most_common()[: 3 * blob.TERMS]:
        part, terms = grammar.analyse(word, language)
        for term in terms:
            mentions[term] += count * VAGUE_MENTION if part == grammar.VAGUE else count
    return mentions


def _best_phrases(title: str, document: Document, mentions: dict[int, float]) -> list[blob.Phrase]:
    """Those most often used as nouns, and made of the words that the page dwells on."""
    passages: list[tuple[str, float]] = [(title, TITLE_MENTION)]
    if "nosnippet" not in document.directives:
        headings = "\n".join(document.headings[:HEADING_CHARACTERS])
        opening = f"{document.description}\n{document.text[: OPENING_CHARACTERS + 1]}"
        passages.append((_cut(headings, HEADING_CHARACTERS), HEADING_MENTION))
        passages.append((_cut(opening, OPENING_CHARACTERS), 1))
    uses: defaultdict[Terms, float] = defaultdict(float)
    spellings = {}
    for text, mention in passages:
        for terms, spelling, sureness in noun_phrases(text, document.language, mention > 1):
            uses[terms] += mention * sureness
            spellings[terms] = spelling  # the text's, rather than a Title In Capitals

    def merit(terms: Terms) -> float:
        return uses[terms] * (1 + min([mentions.get(term, 0) for term in terms]))

    best = sorted(uses, key=merit, reverse=True)[: blob.PHRASES]
    return [blob.Phrase(terms, spellings[terms], _stored(uses[terms])) for terms in best]


def _cut(text: str, length: int) -> str:
    """The start of a text, ending between two words."""
    return text if len(text) <= length else text[: text.rfind(" ", 0, length) + 1]


def _stored(mentions: float) -> int:
    return min(255, round(STEPS * log2(1 + mentions)))
