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

    def add_leads(self, source: Url, leads: Leads) -> None:
        found, site, step = self.found, source.site_id, source.depth + 1
        source_path = path_of(source.address)
        suspect = leads.barren and traps.may_lead_nowhere(source_path)
        for address, endorsed in leads.pages.items():
            doubtful = suspect and traps.is_doubtful(source_path, path_of(address))
            depth = source.depth + traps.DOUBTFUL_STEP if doubtful else step
            known = found.get(address)
            if known is None:
                found[address] = Found(site, depth, Kind.PAGE, 1, doubtful, endorsed)
                continue
            known.inlinks += 1
            if depth < known.depth or endorsed > known.may_start_site:
                known.on_site, known.may_start_site = site, endorsed or known.may_start_site
                known.depth, known.doubtful = min(depth, known.depth), doubtful and known.doubtful
        for address in leads.stylesheets:
            found.setdefault(address, Found(site, step, Kind.STYLESHEET))
        for address in leads.feeds if source.depth <= FEED_DEPTH else ():
            found[address] = Found(site, step, Kind.FEED)

    def add_redirect(self, source: Url, target: str) -> None:
        counting = _NUMBER.sub("", source.address) == _NUMBER.sub("", target)
        # https, www. or a final slash is the same place, so a start URL stays at depth 0.
        same_place = place_of(target).rstrip("/") == place_of(source.address).rstrip("/")
        depth = source.depth + (traps.DOUBTFUL_STEP if counting else 0 if same_place else 1)
        page = source.kind == Kind.PAGE
        self.found[target] = Found(source.site_id, depth, Kind(source.kind), 1, counting, page)

    def add_listing(self, source: Url, listing: Listing) -> None:
        """A sitemap or a feed speaks only for its own server."""
        for kind, entries in (Kind.PAGE, listing.pages), (Kind.SITEMAP, listing.sitemaps):
            depth = 2 if kind == Kind.PAGE else source.depth + traps.DOUBTFUL_STEP
            for address, modified in entries:
                if same_server(address, source.address):
                    how = self.found.setdefault(address, Found(source.site_id, depth, kind))
                    how.modified = modified
