"""Gathering the URLs that a batch points to, each with how it was found."""

import re

from portal.extraction.document import Listing
from portal.frontier import traps
from portal.frontier.admission import Found
from portal.frontier.models import Kind, Url
from portal.frontier.scope import place_of, same_server
from portal.net.urls import path_of
from portal.pipeline.outcomes import Leads

FEED_DEPTH = 2  # only pages near the start lend their feeds: deeper ones are comment feeds

_NUMBER = re.compile(r"\d+")


class Discoveries:
    def __init__(self) -> None:
        self.found: dict[str, Found] = {}

    def add_leads(self, source: Url, leads: Leads, *, is_copy: bool) -> None:
        found, site, step = self.found, source.site_id, source.depth + 1
        source_path = path_of(source.address)
        suspect = leads.barren or is_copy
        for address, endorsed in leads.pages.items():
            known = found.get(address)
            if known and known.depth <= step and known.may_start_site and not known.doubt:
                known.inlinks += 1  # a link of the menu, most often
                continue
            doubt = traps.doubt(source_path, path_of(address), source.depth) if suspect else 0
            depth = source.depth + traps.DOUBTFUL_STEP if doubt else step
            self._add(address, Found(site, depth, Kind.PAGE, 1, doubt, endorsed))
        for address in leads.stylesheets:
            found.setdefault(address, Found(site, step, Kind.STYLESHEET))
        for address in leads.feeds if source.depth <= FEED_DEPTH else ():
            found[address] = Found(site, step, Kind.FEED)

    def add_redirect(self, source: Url, target: str) -> None:
        is_counting = _NUMBER.sub("", source.address) == _NUMBER.sub("", target)
        place = place_of(source.address).rstrip("/")
        # https, www. or a final slash is the same place, and the start URL leads to the front page.
        is_same = place in (place_of(url).rstrip("/") for url in (target, source.site.start_url))
        depth = source.depth + (0 if is_same else traps.DOUBTFUL_STEP if is_counting else 1)
        kind = Kind(source.kind)
        self._add(target, Found(source.site_id, depth, kind, 1, is_counting, kind == Kind.PAGE))

    def _add(self, address: str, how: Found) -> None:
        known = self.found.setdefault(address, how)
        if known is not how:
            known.inlinks += 1
            known.depth, known.doubt = min(known.depth, how.depth), min(known.doubt, how.doubt)
            if how.may_start_site and not known.may_start_site:
                known.on_site, known.may_start_site = how.on_site, True

    def add_listing(self, source: Url, listing: Listing) -> None:
        """A sitemap or a feed speaks only for its own server."""
        for kind, entries in (Kind.PAGE, listing.pages), (Kind.SITEMAP, listing.sitemaps):
            depth = 2 if kind == Kind.PAGE else source.depth + traps.DOUBTFUL_STEP
            for address, modified in entries:
                if same_server(address, source.address):
                    how = self.found.setdefault(address, Found(source.site_id, depth, kind))
                    how.modified = modified
