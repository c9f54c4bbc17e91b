"""What an element's markup says about its purpose."""

import re
from enum import IntEnum
from functools import lru_cache

from portal.extraction.outline import Block


class Purpose(IntEnum):
    UNKNOWN = 0
    MAIN = 1  # the page's content, or the text of its article
    CONTENTS = 2  # a table of contents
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
    "doc-toc": Purpose.CONTENTS,
    **dict.fromkeys(("note", "doc-footnote", "doc-endnotes"), Purpose.UNKNOWN),
    **dict.fromkeys(("banner", "complementary"), Purpose.DOUBTFUL),
    **dict.fromkeys(
        ("alertdialog", "contentinfo", "dialog", "menu", "menubar", "navigation", "search"),
        Purpose.FURNITURE,
    ),
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_FURNITURE_WORD = re.compile(
    r"\w*(?:nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?)|nav(?:header|links?)"
    r"|(?:top|bottom)(?:bar|lang|links)"
    r"|ads?|advert\w*|sponsor\w*|promo|banner|masthead|toolbar|pager|pagination|skip"
    r"|share\w*|sharing|social|related\w*|recommend\w*|popular|trending|outbrain|taboola"
    r"|newsletter|subscribe|subscription|signup|login|cookies?|consent|gdpr|modal|popup"
    r"|byline|author|bio|meta|tags|caption|credits?|copyright|disclaimer|widget|tagline|prev"
)
_COMMENTS = re.compile(r"comments?(?:[-_]?(?:area|list|section|container|wrap\w*))?|disqus_thread")
_CONTENTS = re.compile(r"toc|toctree\S*|table-?of-?contents", re.IGNORECASE)
# Content systems put an element's subject and state among its classes.
_LABEL = re.compile(r"(?:tag|category|admonition|has|with|no|is)[-_]")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_MAX_ID_WORDS = 2  # a longer id is made from a heading: `using-the-file-menu`
_MAX_NAMES_LENGTH = 300  # keeps the cache small


def purpose_of(block: Block) -> Purpose:
    attributes = block.node.attributes
    classes = (attributes.pop("class", None) or "")[:_MAX_NAMES_LENGTH]
    purpose = _by_tag_and_classes(block.tag, classes)
    if not attributes:
        return purpose
    if (role := attributes.get("role") or "") in _ROLES:
        return _ROLES[role]
    if attributes.get("itemprop") == "articleBody":
        return Purpose.MAIN
    if purpose:
        return purpose
    if "hidden" in attributes or _HIDDEN.search(attributes.get("style") or ""):
        return Purpose.DOUBTFUL
    name = attributes.get("id")
    if name and _id_tells_purpose(block.tag, classes, name):
        return _by_names(name[:_MAX_NAMES_LENGTH])
    return purpose


@lru_cache(maxsize=1 << 12)
def _by_tag_and_classes(tag: str, classes: str) -> Purpose:
    if "footnote" in classes:
        return Purpose.UNKNOWN
    return _TAGS.get(tag) or _by_names(classes)


def _id_tells_purpose(tag: str, classes: str, name: str) -> bool:
    """In manuals, an id is where a link lands, and names a subject: `<section id="cookies">`."""
    if tag not in ("div", "ul", "table", "td"):
        return False
    return classes != "section" and name.count("-") <= _MAX_ID_WORDS


@lru_cache(maxsize=1 << 12)
def _by_names(names: str) -> Purpose:
    purpose = Purpose.UNKNOWN
    for name in names.split():
        if _COMMENTS.fullmatch(name.lower()):
            return Purpose.FURNITURE
        words = (word.lower() for word in _WORD.findall(name))
        if not _LABEL.match(name) and any(map(_FURNITURE_WORD.fullmatch, words)):
            purpose = Purpose.DOUBTFUL
        elif not purpose and _CONTENTS.fullmatch(name):
            purpose = Purpose.CONTENTS
    return purpose
