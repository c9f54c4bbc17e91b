"""`related:`: pages that share the words that set a page apart."""

import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from portal.corpus.models import Content
from portal.index import tree
from portal.index.engine import Reader
from portal.index.fields import Field
from portal.index.sources import searchable_pages
from portal.index.terms import stem_terms
from portal.text import tokens
from portal.text.stemming import stemming_language

TITLE_COUNT = 3  # a word of the title counts as this many of the text
LOOKED_UP = 100  # the page's commonest stems, whose rarity is asked for
KEY_STEMS = 16
SHARE_NEEDED = 0.25  # of the key stems
CHARACTERS_READ = 100_000


class Likeness(NamedTuple):
    matching: tree.Query
    scoring: tree.Query


def like(reader: Reader, page_ids: Collection[int]) -> Likeness:
    """`page_ids` are what one address may stand for."""
    pages = (
        searchable_pages().filter(pk__among=page_ids, text__isnull=False).order_by("reach", "pk")
    )
    page = pages.values_list("title", "language", "text__packed").first()
    if page is None:
        return Likeness(tree.NOTHING, tree.NOTHING)
    title, language, packed = page
    words = tokens.words(title) * TITLE_COUNT
    words += tokens.words(Content.unpack(packed).text[:CHARACTERS_READ])
    term_of = stem_terms(stemming_language(language)).__getitem__
    commonest = Counter(filter(None, map(term_of, words))).most_common(LOOKED_UP)

    corpus = sum(reader.languages().values())
    frequencies = reader.frequencies([(Field.TEXT, stem) for stem, _count in commonest])
    weights = {
        stem: (1 + math.log(count)) * math.log((corpus + 1) / (frequency + 0.5))
        for (stem, count), frequency in zip(commonest, frequencies, strict=True)
        if frequency > 1  # or no other page has it
    }
    key_stems = sorted(weights, key=weights.__getitem__, reverse=True)[:KEY_STEMS]
    shared = tree.AnyOf(
        tuple(tree.Terms(Field.TEXT, (stem,)) for stem in key_stems),
        at_least=max(1, math.ceil(len(key_stems) * SHARE_NEEDED)),
    )
    return Likeness(
        tree.AllOf((shared,), without=(tree.Ids(tuple(page_ids)),)),
        tree.AnyOf(tuple(tree.Terms(Field.TEXT, (stem,), weights[stem]) for stem in key_stems)),
    )
