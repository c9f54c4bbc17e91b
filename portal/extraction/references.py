"""All in a page that depends on where it is served, as the page wrote it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from portal.extraction.cleaning import one_line
from portal.extraction.document import Document, HiddenText
from portal.extraction.head import Head
from portal.extraction.links import Resolver


class References(NamedTuple):
    head: Head
    anchors: list[tuple[str, str, str]]  # href, text and rel
    script_redirect: str | None
    hidden: list[HiddenText]
    css: list[str]  # the linked sheets that the hidden text was found with

    def hold_at(self, url: str, stylesheets: Mapping[str, str]) -> bool:
        """Whether the page looks the same at this address."""
        return linked_css(url, self.head, stylesheets) == self.css

    def resolved(self, document: Document, url: str) -> Document:
        """A copy of the document, with its links as they lead from this address."""
        head = self.head
        resolver = Resolver(url, head.base)
        refresh = resolver.refresh(head.meta.get("refresh", ""))
        onward = [(refresh.url, "", "")] if refresh else []
        canonicals = resolver.resolve_all(head.canonicals)
        return replace(
            document,
            links=resolver.links([*self.anchors, *head.anchors, *onward]),
            canonical=canonicals[0] if len(canonicals) == 1 else None,  # two say nothing
            refresh=refresh,
            script_redirect=self.script_redirect and resolver.resolve(self.script_redirect),
            feeds=resolver.resolve_all(head.feeds),
            stylesheets=resolver.resolve_all(head.stylesheets),
            hidden=[
                HiddenText(one_line(text), technique, tuple(resolver.resolve_all(links)), explained)
                for text, technique, links, explained in self.hidden
            ],
            needs_javascript=document.needs_javascript and not refresh,
        )


def linked_css(url: str, head: Head, stylesheets: Mapping[str, str]) -> list[str]:
    addresses = Resolver(url, head.base).resolve_all(head.stylesheets)
    return [sheet for address in addresses if (sheet := stylesheets.get(address))]
