"""Another site's page as HTML that can stand in ours: its text and structure, and nothing else."""

import html
import re
from collections.abc import Callable

import nh3
from markupsafe import Markup
from selectolax.lexbor import LexborHTMLParser

from portal.net import urls
from portal.search.results import Segment

Marker = Callable[[str], list[Segment]]

_ID_PREFIX = "copy-"
# These become plain blocks, or they would pass for parts of our own page.
_LANDMARKS = {"address", "aside", "footer", "header", "main", "nav", "section"}
_TAGS = (nh3.ALLOWED_TAGS | _LANDMARKS | {"tfoot"}) - {"area", "img", "map", "mark"}
_DROPPED_WHOLE = {"button", "iframe", "noembed", "noframes", "noscript", "script", "select"}
_DROPPED_WHOLE |= {"style", "svg", "template", "textarea", "title"}
_ATTRIBUTES = {
    "*": {"dir", "id"},
    "a": {"href"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan", "scope"},
}
_LANDMARK_TAG = re.compile(rf"<(/?)(?:{'|'.join(_LANDMARKS)})\b")
_TAG = re.compile(r'(<(?:[^>"]++|"[^"]*+")*+>)')  # enough for what nh3 writes
_SEAM = "\0"  # stands for a tag while the text is marked; parsed HTML never holds one


def from_html(source: str, url: str, mark: Marker) -> Markup:
    """Empty where the page has no text of its own, as in a frameset."""
    pieces = _TAG.split(_sanitised(source, url))
    text = html.unescape(_SEAM.join(pieces[::2]))
    if not text.replace(_SEAM, "").strip():
        return Markup()
    pieces[::2] = _marked(text, mark, _SEAM).split(_SEAM)
    return Markup("".join(pieces))


def from_text(text: str, mark: Marker) -> Markup:
    lines = _marked(text, mark, "\n").split("\n")
    return Markup("".join(f"<p>{line}</p>\n" for line in lines if line))


def _sanitised(source: str, url: str) -> str:
    tree = LexborHTMLParser(source)
    if tree.body is None:
        return ""
    declared = tree.css_first("base[href]")
    base = (declared and urls.normalise(declared.attrs["href"] or "", url)) or url
    for image in tree.css("img[alt]"):
        image.replace_with(f" {image.attrs['alt'] or ''} ")
    clean = nh3.clean(
        tree.body.html or "",
        tags=_TAGS,
        clean_content_tags=_DROPPED_WHOLE,
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
        url_relative=("rewrite_with_base", base),
        link_rel="nofollow noreferrer",
        id_prefix=_ID_PREFIX,
    )
    clean = clean.replace(f' href="{html.escape(base)}#', f' href="#{_ID_PREFIX}')
    return _LANDMARK_TAG.sub(r"<\1div", clean)


def _marked(text: str, mark: Marker, seam: str) -> str:
    """The text, escaped, with marks that never reach across a seam."""
    return "".join(
        seam.join(f"<mark>{part}</mark>" for part in html.escape(segment.text).split(seam))
        if segment.marked
        else html.escape(segment.text)
        for segment in mark(text)
    )
