"""Reads HTML and XHTML."""

import re
from collections.abc import Iterable, Mapping
from itertools import compress
from operator import not_

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from portal.extraction import limits, nesting, scripts, symptoms, visibility
from portal.extraction.attributes import check_attributes
from portal.extraction.cleaning import phrase
from portal.extraction.document import Document
from portal.extraction.head import Head, read_head
from portal.extraction.main_text import main_lines
from portal.extraction.outline import Outline, outline_of
from portal.extraction.references import References, linked_css

# HTML reads `<script/>` as a start tag, and the rest of the page as its content.
_EMPTY_RAW_ELEMENT = re.compile(r"<(script|style|title|textarea|iframe)(\s[^<>]*)?/>")


def parse(markup: str, *, is_xml: bool = False) -> tuple[LexborHTMLParser, LexborNode]:
    """The tree and its root element."""
    if is_xml:
        markup = _EMPTY_RAW_ELEMENT.sub(r"<\1\2></\1>", markup)
    nesting.check_depth(markup)
    check_attributes(markup)
    tree = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)
    assert tree.root is not None  # the parser makes one where the markup has none
    return tree, tree.root


def read_html(
    url: str, markup: str, stylesheets: Mapping[str, str], *, is_xml: bool
) -> tuple[Document, References]:
    """The address serves only to tell which of the sheets are the page's."""
    tree, root = parse(markup, is_xml=is_xml)
    outline = outline_of(root)
    head = read_head(outline.noted)
    is_main = main_lines(outline)
    has_content = any(is_main)
    document = document_of("html", outline, is_main if has_content else None)
    _describe(document, head, root)
    document.says_not_found = symptoms.says_not_found(document)
    document.needs_javascript = (
        head.has_scripts
        and not head.anchors
        and symptoms.is_empty_shell(document.text, has_content)
    )
    redirect = scripts.redirect_target(tree) if head.has_scripts else None
    css = linked_css(url, head, stylesheets)
    hidden = visibility.hidden_text(tree, css)
    return document, References(head, outline.anchors, redirect, hidden, css)


def document_of(filetype: str, outline: Outline, is_main: list[bool] | None = None) -> Document:
    """The text of an outline, given which of its lines are main text if not all."""
    is_main = is_main or [True] * len(outline.lines)
    headings = (outline.text_of(block) for block in outline.headings if is_main[block.start])
    emphasis = (text for line, text in outline.emphasis if line < len(is_main) and is_main[line])
    return Document(
        filetype,
        title=outline.text_of(outline.headings[0]) if outline.headings else "",
        text="\n".join(compress(outline.lines, is_main)),
        margins="\n".join(compress(outline.lines, map(not_, is_main))),
        headings=_phrases(headings),
        emphasis=_phrases(emphasis),
        alt_texts=list(dict.fromkeys(outline.alt_texts)),
    )


def _phrases(texts: Iterable[str]) -> list[str]:
    phrases = (phrase(text, limits.MAX_PHRASE_LENGTH) for text in dict.fromkeys(texts))
    return list(filter(None, phrases))


def _describe(document: Document, head: Head, root: LexborNode) -> None:
    meta, attributes = head.meta, root.attributes
    heading = document.headings[0] if document.headings else document.title
    document.title = phrase(head.title, limits.MAX_TITLE_LENGTH) or heading
    document.description = meta.get("description") or meta.get("og:description", "")
    document.keywords = meta.get("keywords", "")
    document.language = (
        attributes.get("lang") or attributes.get("xml:lang") or meta.get("content-language", "")
    )
    document.directives = frozenset(head.directives)
