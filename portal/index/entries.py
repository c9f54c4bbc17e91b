"""From what is known of a page to the terms of each field."""

import re
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import unquote

import orjson
import xxhash

from portal.corpus.models import Content
from portal.index import terms
from portal.index.engine import Entry
from portal.index.fields import OWN_SITE, UNKNOWN_LANGUAGE, Field
from portal.net import urls
from portal.popularity.ranks import POPULARITY_STEPS
from portal.text import tokens
from portal.text.stemming import stemming_language

LEAD_WORDS = 50
LONGEST_NAME = 200  # characters
# The prior only decides which matches reach the ranking, so it moves in coarse steps.
PRIOR_PER_STEP = 0.15
FLAGGED_PRIOR = 0.1

_TITLE_PARTS = re.compile(r"\s[-–—|·•»/:]+\s|:\s")
_FILE_ENDING = re.compile(r"(?:(?<=/)(?:index|default)(?:\.[a-z]{2})?)?\.[a-z]\w{1,4}$")


class Source(NamedTuple):
    """All that a page's entry is made from, but for its text."""

    page_id: int
    address: str
    site_scope: str
    domain: str
    title: str
    language: str
    filetype: str
    crawled_at: datetime
    own_site_only: bool
    prior: float
    text_digest: int
    links: str
    anchors: list[tuple[str, int]]

    @property
    def day(self) -> str:
        return self.crawled_at.astimezone(UTC).date().isoformat()

    @property
    def digest(self) -> int:
        facts = [self.day if fact is self.crawled_at else fact for fact in self]
        return xxhash.xxh3_64_intdigest(orjson.dumps(facts)) >> 1


def prior(popularity: float, flagged: bool) -> float:
    return FLAGGED_PRIOR if flagged else 1 + PRIOR_PER_STEP * int(popularity * POPULARITY_STEPS)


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
    path = _FILE_ENDING.sub("", unquote(urls.path_of(source.address).partition("?")[0]))
    host_stems = stems_in(_host_name(source.address))
    url_stems = f"{host_stems} {stems_in(path)}"
    anchors = [(stems(wording.split()), votes) for wording, votes in source.anchors]
    anchor_stems = [wording for wording, _votes in anchors]
    first_heading = content.headings[0] if content.headings else ""

    names = [source.title, *_TITLE_PARTS.split(source.title), path.rstrip("/").rpartition("/")[2]]
    names = [terms.name_term(map(term_of, tokens.words(name))) for name in names]
    is_home = (terms.site_of(source.address) + path).rstrip("/") == source.site_scope.rstrip("/")
    site_names = [title_stems, stems_in(first_heading), host_stems, *anchor_stems]
    return {
        Field.WORDS: [title, description, text, tokens.spaced(content.margins)],
        Field.TITLE_WORDS: [title],
        Field.URL_WORDS: [tokens.spaced(unquote(source.address.partition("//")[2]))],
        Field.TEXT: [title_stems, description_stems, stems(text_words), url_stems, *anchor_stems],
        Field.TITLE: [title_stems],
        Field.URL: [url_stems],
        Field.LEAD: [description_stems, stems(text_words[:LEAD_WORDS])],
        Field.EMPHASIS: [stems_in(" ".join([*content.headings, *content.emphasis]))],
        Field.ANCHORS: [f"{wording} " * votes for wording, votes in anchors],
        Field.HOME: site_names if is_home else [],
        Field.NAMES: [name for name in dict.fromkeys(names) if len(name) <= LONGEST_NAME],
    }


def _host_name(address: str) -> str:
    """`docs.python` for www.docs.python.org."""
    host = urls.host_of(address).removeprefix("www.")
    return "" if terms.is_ip_address(host) else host.rsplit(".", 1)[0]
