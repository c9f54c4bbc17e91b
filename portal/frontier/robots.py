"""The robots.txt files that the crawler has fetched."""

from datetime import timedelta
from functools import lru_cache

from django.utils import timezone

from portal.frontier import schedule
from portal.frontier.admission import Found, admit
from portal.frontier.models import Kind, RobotsFile, Site, Url
from portal.frontier.scope import same_server
from portal.net.robots import Robots
from portal.net.urls import normalise, origin_of, path_of
from portal.runtime import bulk

# Under a day, so that the daily visit to a site's start URL always fetches the file anew.
KEPT_FOR = timedelta(hours=23)
MAX_SITEMAPS = 200


@lru_cache(maxsize=1024)
def parse(content: str) -> Robots:
    return Robots(content)


def known_for(url: str) -> Robots | None:
    """The rules last fetched for the URL's origin."""
    file = RobotsFile.objects.filter(origin=origin_of(url)).first()
    return parse(file.content) if file else None


def save(site: Site, origin: str, content: str) -> RobotsFile:
    """Keep a file that was just fetched, and act on what it says."""
    rules = parse(content)
    before = RobotsFile.objects.filter(origin=origin).values_list("content", flat=True).first()
    if before is not None and not parse(before).has_rules_of(rules):
        # First, so that a crash in between leaves the old file and this is done again.
        urls = Url.objects.filter(site__host=site.host, address__startswith=f"{origin}/")
        schedule.apply_rule(urls, lambda url: rules.allows(path_of(url)), "robots")
    named = (normalise(sitemap, f"{origin}/") for sitemap in rules.sitemaps[:MAX_SITEMAPS])
    sitemaps = [url for url in named if url and same_server(url, site.start_url)]
    if rules.allows("/sitemap.xml"):
        sitemaps.append(f"{origin}/sitemap.xml")
    file = RobotsFile(origin, site.host, content, timezone.now() + KEPT_FOR)
    with bulk.writing():
        file.save()
        admit({url: Found(site.id, 1, Kind.SITEMAP) for url in sitemaps})
    return file
