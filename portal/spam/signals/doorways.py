"""Doorway pages: many thin pages from one template, each with another keyword put in."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from zlib import crc32

from portal.extraction.document import Document
from portal.net.urls import path_of
from portal.spam import commerce
from portal.spam.evidence import Evidence, score_of
from portal.spam.outward import outward_links
from portal.spam.repetition import is_keyword
from portal.text import tokens
from portal.text.stopwords import stop_words

LEAST_WORDS, MOST_WORDS = 10, 400  # in the main text of a thin page
LEAST_PAGES = 8  # from one template
LEAST_PITCH = 4  # distinct words of a sales pitch, commercial ones counting double
MOST_FUNNEL_LINKS = 3  # in a page that is there to send its visitors to another site
LEAST_MENTIONS = 3  # of its title's words, in a page that is written around them
TITLE_WORDS = 20
SKETCH_SIZE = 32  # hashes
LEAST_LIKENESS = 0.6  # the share of two pages' words, keywords apart, that both have
KEYS = 4  # of a sketch's hashes, under which its template is looked up
MOST_CANDIDATES = 20  # templates under one key
EXAMPLES = 8

_SYNOPSIS = re.compile(r"^.{0,60}[\[{=(_].{0,60}$", re.MULTILINE)  # a line of code


def template_sketch(url: str, document: Document, words: list[str]) -> bytes:
    """What is left of a thin page that pushes something, once its keywords are taken out."""
    if document.filetype != "html" or not LEAST_WORDS <= len(words) <= MOST_WORDS:
        return b""
    title = tokens.words(document.title)[:TITLE_WORDS]
    if not _pushes(url, document, words, title):
        return b""
    template = set(words).difference(title, tokens.words(path_of(url)))
    hashes = sorted(crc32(word.encode()) for word in template if word.isalpha())
    return array("I", hashes[:SKETCH_SIZE]).tobytes() if len(hashes) >= KEYS else b""


def _pushes(url: str, document: Document, words: list[str], title: list[str]) -> bool:
    """Reference pages are thin and alike too, but they neither sell nor harp on their title."""
    vocabulary = {*words, *title}
    pitch = 2 * len(vocabulary & commerce.COMMERCIAL) + len(vocabulary & commerce.PITCH)
    if pitch >= LEAST_PITCH + len(vocabulary) // 40:
        return True
    if len(document.links) <= MOST_FUNNEL_LINKS and outward_links(url, document.links):
        return True
    stops = stop_words(document.language)
    keywords = {word for word in title if is_keyword(word, stops)}
    harped_on = sum(words.count(word) >= LEAST_MENTIONS for word in keywords)
    return harped_on >= 2 and not _SYNOPSIS.search(document.text)


def templates(sketches: Iterable[tuple[int, bytes]]) -> Iterator[list[int]]:
    """Of one domain's thin pages, the groups that are large enough to be doorways."""
    groups: list[list[int]] = []
    by_key: dict[int, list[tuple[set[int], list[int]]]] = defaultdict(list)
    for page_id, packed in sketches:
        hashes = array("I", packed)
        sketch, keys = set(hashes), hashes[:KEYS]
        candidates = (candidate for key in keys for candidate in by_key[key][-MOST_CANDIDATES:])
        group = next((pages for first, pages in candidates if _alike(sketch, first)), None)
        if group is None:
            groups.append(group := [])
            for key in keys:
                by_key[key].append((sketch, group))
        group.append(page_id)
    return (group for group in groups if len(group) >= LEAST_PAGES)


def doorway_pages(titles: dict[str, str]) -> Evidence | None:
    """The evidence against pages of one template, given the title of each by its URL."""
    distinct = Counter(" ".join(filter(str.isalpha, tokens.words(t))) for t in titles.values())
    if len(distinct) < LEAST_PAGES:  # the same page many times, or the pages of one long list
        return None
    examples = [{"url": url, "title": titles[url]} for url in sorted(titles)[:EXAMPLES]]
    facts = {"pages": len(titles), "examples": examples}
    return Evidence(score_of(len(titles), LEAST_PAGES), facts, ["template"])


def _alike(one: set[int], other: set[int]) -> bool:
    lowest = sorted(one | other)[:SKETCH_SIZE]
    return sum(each in one and each in other for each in lowest) >= LEAST_LIKENESS * len(lowest)
