"""What an element's markup says about its purpose."""

import re
from enum import IntEnum
from functools import lru_cache

from portal.extraction.outline import Block


class Purpose(IntEnum):
    UNKNOWN = 0
    MAIN = 1  # the page's content, with whatever surrounds an article
    BODY = 2  # the text of an article
    DOUBTFUL = 3  # named like furniture, as wrappers can be: `<div class="has-sidebar">`
    FURNITURE = 4  # menus, footers, comments, controls


_TAGS = {
    "main": Purpose.MAIN,
    **dict.fromkeys(("header", "aside", "figcaption", "form"), Purpose.DOUBTFUL),
    **dict.fromkeys(
        ("button", "dialog", "footer", "menu", "nav", "noscript", "search", "select", "textarea"),
        Purpose.FURNITURE,
    ),
}
_ROLES = {
    "main": Purpose.MAIN,
    **dict.fromkeys(("note", "doc-footnote", "doc-endnotes", "doc-toc"), Purpose.UNKNOWN),
    **dict.fromkeys(("banner", "complementary"), Purpose.DOUBTFUL),
    **dict.fromkeys(
        ("alertdialog", "contentinfo", "dialog", "menu", "menubar", "navigation", "search"),
        Purpose.FURNITURE,
    ),
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_FURNITURE_WORD = re.compile(
    r"\w*(?:nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?)|nav(?:header|links?)"
    r"|ads?|advert\w*|sponsor\w*|promo|banner|masthead|toolbar|pager|pagination|skip"
    r"|share\w*|sharing|social|related\w*|recommend\w*|popular|trending|outbrain|taboola"
    r"|newsletter|subscribe|subscription|signup|login|cookies?|consent|gdpr|modal|popup"
    r"|byline|author|bio|meta|tags|caption|credits?|copyright|disclaimer|widget|toplang|bottomlang"
)
_COMMENTS = re.compile(r"comments?(?:[-_]?(?:area|list|section|container|wrap\w*))?|disqus_thread")
# Content systems put an article's tags and state among its classes.
_LABEL = re.compile(r"(?:tag|category|has|with|no|is)[-_]")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_MAX_ID_WORDS = 2  # a longer id is made from a heading: `using-the-file-menu`
_MAX_NAMES_LENGTH = 300  # keeps the cache small


def purpose_of(block: Block) -> Purpose:
    attributes = block.attributes
    by_tag = _TAGS.get(block.tag, Purpose.UNKNOWN)
    if not attributes:
        return by_tag
    if (role := attributes.get("role")) in _ROLES:
        return _ROLES[role]
    if by_tag:
        return by_tag
    if attributes.get("itemprop") == "articleBody":
        return Purpose.BODY
    if "hidden" in attributes or _HIDDEN.search(attributes.get("style") or ""):
        return Purpose.DOUBTFUL
    classes = attributes.get("class")
    by_class = _by_names(classes[:_MAX_NAMES_LENGTH]) if classes else Purpose.UNKNOWN
    name = attributes.get("id")
    if name and not by_class and _id_tells_purpose(block, name):
        return _by_names(name[:_MAX_NAMES_LENGTH])
    return by_class


def _id_tells_purpose(block: Block, name: str) -> bool:
    """In manuals, an id is where a link lands, and names a subject: `<section id="cookies">`."""
    if block.tag not in ("div", "ul", "table", "td"):
        return False
    return block.attributes.get("class") != "section" and name.count("-") <= _MAX_ID_WORDS


@lru_cache(maxsize=1 << 12)
def _by_names(names: str) -> Purpose:
    purpose = Purpose.UNKNOWN
    for name in names.split():
        if _COMMENTS.fullmatch(name.lower()):
            return Purpose.FURNITURE
        words = (word.lower() for word in _WORD.findall(name))
        if not _LABEL.match(name) and any(map(_FURNITURE_WORD.fullmatch, words)):
            purpose = Purpose.DOUBTFUL
    return purpose
