"""Reads sitemaps (XML or text, gzipped or not) and feeds (RSS, Atom and JSON Feed)."""

import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import orjson

from portal.extraction import encoding, limits, media, xml
from portal.extraction.dates import parse_date
from portal.extraction.document import Entry, Listing, UnreadableError
from portal.extraction.inflation import GZIP_MAGIC, inflate
from portal.net import urls

_FEED_ITEMS = ("item", "entry")
_SITEMAP_ITEMS = ("url", "sitemap")
# What is inside these describes something else: an image has a `loc` too.
_ATTACHMENTS = ("image", "video", "source", "author", "pagemap")
# The most telling first. Some sitemaps have the address in the item itself.
_ADDRESSES = ("loc", "origlink", "link", "guid", "about", *_SITEMAP_ITEMS)
_MODIFIED = ("lastmod", "updated", "modified", "date_modified")
_PUBLISHED = ("pubdate", "published", "date", "issued", "date_published", "publication_date")
_DATES = _MODIFIED + _PUBLISHED


@dataclass(slots=True)
class _Item:
    name: str
    base: str | None  # None where only absolute URLs will do
    values: dict[str, str] = field(default_factory=dict)


def read_listing(url: str, body: bytes, headers: Mapping[str, str]) -> Listing:
    """An entry with no usable address is passed over, and one with no usable date has None."""
    if body.startswith(GZIP_MAGIC):
        body = inflate(body, "gzip", limits.MAX_SITEMAP_BYTES)
    if len(body) > limits.MAX_SITEMAP_BYTES:
        raise UnreadableError("too_large")
    text = encoding.decode(body, headers.get("content-type", "")).lstrip("\ufeff \t\r\n")
    if text.startswith("<"):
        return _listing(_xml_items(url, text))
    if text.startswith("{"):
        return _listing(_json_items(url, text))
    lines = io.StringIO(text, newline=None)
    listing = _listing(_Item("url", None, {"loc": line}) for line in lines if "://" in line)
    if text and not listing.pages:
        raise UnreadableError("unsupported")
    return listing


def _listing(items: Iterable[_Item]) -> Listing:
    pages: dict[str, Entry] = {}
    sitemaps: dict[str, Entry] = {}
    for item in items:
        references = (item.values.get(name, "").strip() for name in _ADDRESSES)
        reference = next(filter(None, references), "")
        url = urls.normalise(reference, item.base) if reference else None
        if url is None:
            continue
        dates = (parse_date(item.values[name]) for name in _DATES if name in item.values)
        entries = sitemaps if item.name == "sitemap" else pages
        entries.setdefault(url, Entry(url, next(filter(None, dates), None)))
        if len(entries) > limits.MAX_LINKS:
            raise UnreadableError("too_many_links")
    return Listing(list(pages.values()), list(sitemaps.values()))


def _xml_items(url: str, markup: str) -> Iterator[_Item]:
    """Namespaces are ignored, since so many sitemaps have a wrong one or none."""
    events = xml.events(markup)
    root = next(events, None)
    if not isinstance(root, xml.Start) or root.name.lower() not in media.LISTING_ROOTS:
        raise UnreadableError("unsupported")
    names = _SITEMAP_ITEMS if root.name.lower() in ("urlset", "sitemapindex") else _FEED_ITEMS
    yield from _items(_outside_attachments(events), names, _base(root, url))


def _items(events: Iterable[xml.Event], names: tuple[str, ...], base: str) -> Iterator[_Item]:
    """Goes by names and not by depth, which one unclosed tag in a title would upset."""
    item = _Item("", base)  # takes what comes before the first item, and is not given out
    element = xml.Start("", {})
    pieces: list[str] = []
    for event in events:
        if isinstance(event, str):
            pieces.append(event)
        elif isinstance(event, xml.Start):
            element, name = event, event.name.lower()
            pieces.clear()
            if name in names:
                if item.name:
                    yield item
                item = _Item(name, _base(event, base), {"about": event.attributes.get("about", "")})
        elif event.name == element.name and (value := _value(element, "".join(pieces).strip())):
            item.values.setdefault(element.name.lower(), value)
        elif item.name and event.name.lower() == item.name:
            yield item
            item = _Item("", base)
    if item.name:
        yield item


def _outside_attachments(events: Iterable[xml.Event]) -> Iterator[xml.Event]:
    depth = 0
    for event in events:
        if not isinstance(event, str) and event.name.lower() in _ATTACHMENTS:
            depth += 1 if isinstance(event, xml.Start) else -1
        elif not depth:
            yield event


def _base(element: xml.Start, outer: str) -> str:
    base = element.attributes.get("base")
    return (base and urls.normalise(base, outer)) or outer


def _value(element: xml.Start, text: str) -> str:
    attributes = element.attributes
    if "href" in attributes:
        return attributes["href"] if attributes.get("rel", "alternate") == "alternate" else ""
    if element.name == "guid":
        return text if "://" in text else ""
    return text


def _json_items(url: str, text: str) -> Iterator[_Item]:
    try:
        items = orjson.loads(text).get("items")
    except orjson.JSONDecodeError:
        raise UnreadableError("damaged") from None
    if not isinstance(items, list):
        raise UnreadableError("unsupported")
    for item in items:
        if isinstance(item, dict):
            values = {name: value for name, value in item.items() if isinstance(value, str)}
            yield _Item("item", url, values | {"loc": values.get("url", "")})
