"""From what is known of a page to the terms of each field."""

import re
from collections.abc import Collection
from datetime import UTC, datetime
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import unquote

import orjson
import xxhash

from portal.corpus.models import Content
from portal.index import terms
from portal.index.anchors import Anchoring
from portal.index.engine import Entry
from portal.index.fields import OWN_SITE, UNKNOWN_LANGUAGE, Field
from portal.net import urls
from portal.popularity.ranks import POPULARITY_STEPS
from portal.text import tokens
from portal.text.stemming import stemming_language

LEAD_WORDS = 50
NAMING_ANCHORS = 8  # the most voted wordings of the links to a page are names of it too
LONGEST_NAME = 200  # characters
# The prior only decides which matches reach the ranking, so it moves in coarse steps.
PRIOR_PER_STEP = 0.15
FLAGGED_PRIOR = 0.1

# `Chapter 5. Tables (part one) — The Manual` has four.
_TITLE_PARTS = re.compile(r"\s[-–—|·•»/]{1,2}\s|:\s|(?<=\d)\.\s|[()]")
_EXTENSION = r"\.(?:[a-z]{2,3}x?|[a-z]?html)$"
_FILE_ENDING = re.compile(rf"(?:(?<=/)(?:index|default)(?:\.[a-z][a-z])?)?{_EXTENSION}")


class Source(NamedTuple):
    """All that a page's entry is made from, but for its text."""

    page_id: int
    address: str
    is_home: bool
    domain: str
    title: str
    language: str
    filetype: str
    crawled_at: datetime
    own_site_only: bool
    prior: float
    text_digest: int
    links: str
    anchoring: Anchoring

    @property
    def day(self) -> str:
        return self.crawled_at.astimezone(UTC).date().isoformat()

    @property
    def digest(self) -> int:
        facts = [self.day if fact is self.crawled_at else fact for fact in self]
        return xxhash.xxh3_64_intdigest(orjson.dumps(facts, default=tuple)) >> 1


def prior(popularity: float, flagged: bool) -> float:
    return FLAGGED_PRIOR if flagged else 1 + PRIOR_PER_STEP * int(popularity * POPULARITY_STEPS)


def is_home(address: str, aliases: Collection[int], site_scope: str) -> bool:
    """Whether a page is its site's top folder, that folder's index, or where the folder leads."""
    if terms.site_of(address) + _FILE_ENDING.sub("", urls.path_of(address)) == site_scope:
        return True
    starts = ("http://", "https://", "http://www.", "https://www.")
    return any(urls.id_of(start + site_scope) in aliases for start in starts)


def make_entry(source: Source, content: Content) -> Entry:
    fields = _word_fields(source, content) | {
        Field.PLACES: terms.place_terms(source.address),
        Field.LINKS: [source.links],
        Field.REACH: [OWN_SITE] if source.own_site_only else [],
        Field.DOMAIN: [source.domain],
        Field.SITE: [terms.site_of(source.address)],
        Field.LANGUAGE: [source.language or UNKNOWN_LANGUAGE],
        Field.FILETYPE: [source.filetype],
        Field.DAY: [source.day],
    }
    crawled = int(source.crawled_at.timestamp())
    return Entry(source.page_id, source.digest, source.prior, crawled, fields)


def _word_fields(source: Source, content: Content) -> dict[Field, list[str]]:
    term_of = terms.stem_terms(stemming_language(source.language)).__getitem__

    def stems(words: list[str]) -> str:
        return " ".join(filter(None, map(term_of, words)))

    def stems_in(text: str) -> str:
        return stems(tokens.words(text))

    title, description, text = map(tokens.spaced, (source.title, content.description, content.text))
    text_words = text.split()
    title_stems, description_stems = stems(title.split()), stems(description.split())
    path = unquote(_FILE_ENDING.sub("", urls.path_of(source.address).partition("?")[0]))
    host_stems = stems_in(_host_name(source.address))
    url_stems = f"{host_stems} {stems_in(path)}"
    anchor_stems = [stems(wording.split()) for wording in source.anchoring.wordings]
    by_level = sorted(source.anchoring.levels.items(), key=itemgetter(1))
    levels = {term_of(word): level for word, level in by_level}  # a stem keeps its highest
    first_heading = content.headings[0] if content.headings else ""

    names = [source.title, *_TITLE_PARTS.split(source.title), path.rstrip("/").rpartition("/")[2]]
    names = [terms.name_term(stems_in(name).split()) for name in names]
    names += [terms.name_term(wording.split()) for wording in anchor_stems[:NAMING_ANCHORS]]
    cited_elsewhere = [stem for stem, level in levels.items() if level > 1]
    site_names = [title_stems, stems_in(first_heading), host_stems, *cited_elsewhere]
    return {
        Field.WORDS: [title, description, text, tokens.spaced(content.margins)],
        Field.TITLE_WORDS: [title],
        Field.URL_WORDS: [tokens.spaced(unquote(source.address.partition("//")[2]))],
        Field.TEXT: [title_stems, description_stems, stems(text_words), url_stems, *anchor_stems],
        Field.TITLE: [title_stems],
        Field.URL: [url_stems],
        Field.LEAD: [description_stems, stems(text_words[:LEAD_WORDS])],
        Field.EMPHASIS: [stems_in(" ".join([*content.headings, *content.emphasis]))],
        Field.ANCHORS: [terms.anchor_term(stem, level) for stem, level in levels.items() if stem],
        # A page without links is the way in to nothing, even at the top of its site.
        Field.HOME: site_names if source.is_home and source.links else [],
        Field.NAMES: [name for name in dict.fromkeys(names) if len(name) <= LONGEST_NAME],
    }


def _host_name(address: str) -> str:
    """`docs.python` for www.docs.python.org."""
    host = urls.host_of(address).removeprefix("www.")
    return "" if terms.is_ip_address(host) else host.rsplit(".", 1)[0]
