"""What a page says about itself in its title, meta and link elements."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from portal.extraction import css, directives, limits
from portal.extraction.cleaning import phrase

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json")
_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript")


@dataclass(slots=True)
class Head:
    """References are as the page wrote them."""

    title: str = ""
    base: str = ""
    meta: dict[str, str] = field(default_factory=dict)  # by name, property or http-equiv
    directives: set[str] = field(default_factory=set)
    canonicals: list[str] = field(default_factory=list)
    feeds: list[str] = field(default_factory=list)
    stylesheets: list[str] = field(default_factory=list)
    anchors: list[tuple[str, str, str]] = field(default_factory=list)  # of areas and frames
    has_scripts: bool = False


def read_head(elements: Iterable[LexborNode]) -> Head:
    head = Head()
    for element in elements:
        tag = element.tag
        attributes = {name: value for name, value in element.attributes.items() if value}
        if tag == "meta":
            _read_meta(head, element, attributes)
        elif tag == "link":
            _read_link(head, element, attributes)
        elif tag == "script":
            head.has_scripts |= attributes.get("type", "").lower() in _SCRIPT_TYPES
        elif tag == "base":
            head.base = head.base or attributes.get("href", "")
        elif tag == "title":
            if not head.title and _parent_tag(element) in ("head", "body"):  # not an SVG's
                head.title = element.text()
        elif reference := attributes.get("href" if tag == "area" else "src"):
            label = attributes.get("alt") or attributes.get("title", "")
            text = phrase(label, limits.MAX_PHRASE_LENGTH)
            head.anchors.append((reference, text, attributes.get("rel", "")))
    return head


def _read_meta(head: Head, element: LexborNode, attributes: dict[str, str]) -> None:
    name = attributes.get("name") or attributes.get("property") or attributes.get("http-equiv", "")
    name, content = name.strip().lower(), attributes.get("content", "")
    if name in directives.META_NAMES:
        head.directives |= directives.from_meta(content)
    elif name == "refresh" and _parent_tag(element) == "noscript":
        return  # leads to a page that says to turn JavaScript on
    elif content:
        head.meta.setdefault(name, content)


def _read_link(head: Head, element: LexborNode, attributes: dict[str, str]) -> None:
    reference = attributes.get("href")
    if not reference:
        return
    relations = attributes.get("rel", "").lower().split()
    if "canonical" in relations:
        # One in the body may have been put there by a visitor's comment.
        if _parent_tag(element) in ("head", "body"):
            head.canonicals.append(reference)
    elif "alternate" in relations:
        if attributes.get("type", "").partition(";")[0].strip().lower() in _FEED_TYPES:
            head.feeds.append(reference)
    elif "stylesheet" in relations and _is_in_force(element, attributes.get("media")):
        head.stylesheets.append(reference)


def _is_in_force(sheet: LexborNode, media: str | None) -> bool:
    """Whether every visitor's screen gets this style sheet."""
    if "disabled" in sheet.attrs or _parent_tag(sheet) == "noscript":
        return False
    return not media or css.screens_matching(media) == len(css.SCREEN_WIDTHS)


def _parent_tag(element: LexborNode) -> str | None:
    return element.parent.tag if element.parent else None
