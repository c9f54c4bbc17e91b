"""Which site a URL belongs to."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from portal.frontier.models import Site
from portal.net.robots import Pattern
from portal.net.urls import host_of, path_of


def place_of(url: str) -> str:
    """The URL without what a site may vary: its scheme and `www.`."""
    return url[url.index("//") + 2 :].removeprefix("www.")


def scope_of(start_url: str) -> str:
    """The start URL's folder, as a prefix of places."""
    place = place_of(start_url).partition("?")[0]
    return place[: place.rindex("/") + 1]


def site_host_of(url: str) -> str:
    return host_of(url).removeprefix("www.")


def same_server(url: str, other: str) -> bool:
    return place_of(url).partition("/")[0] == place_of(other).partition("/")[0]


def is_excluded(site: Site, url: str) -> bool:
    """Whether the site's patterns leave the URL out. The way in is always included."""
    if not (site.include or site.exclude):
        return False
    path = path_of(url)
    if any(pattern.matches(path) for pattern in _patterns(site.exclude)):
        return True
    included = _patterns(site.include)
    if not included or place_of(url) == place_of(site.start_url):
        return False
    return not any(pattern.matches(path) for pattern in included)


@lru_cache(maxsize=256)
def _patterns(lines: str) -> list[Pattern]:
    return [Pattern(line if line[0] in "/*" else f"*{line}") for line in lines.split()]


class Scopes:
    """The sites on the hosts of some URLs, read in one query."""

    def __init__(self, urls: Iterable[str]) -> None:
        self._by_server: dict[str, list[Site]] = defaultdict(list)
        hosts = {site_host_of(f"{origin}/") for origin in {u[: u.index("/", 8)] for u in urls}}
        for site in Site.objects.filter(host__among=hosts):
            self.add(site)

    def add(self, site: Site) -> None:
        sites = self._by_server[site.scope.partition("/")[0]]
        sites.append(site)
        # A ban covers all that is under it; otherwise the narrowest site that is crawled wins.
        status = Site.Status
        inert = (status.ARCHIVE, status.PENDING)
        sites.sort(key=lambda s: (s.status != status.BANNED, s.status in inert, -len(s.scope)))

    def site_of(self, url: str) -> Site | None:
        place = place_of(url)
        for site in self._by_server.get(place.partition("/")[0], ()):
            if place.startswith(site.scope):
                return site
        return None


def site_of(url: str) -> Site | None:
    return Scopes([url]).site_of(url)
