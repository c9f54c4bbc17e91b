"""Which of a page's links leave its owner's domain."""

from portal.extraction.document import Link
from portal.net.domains import domain_of
from portal.net.urls import host_of, origin_of


def domain(url: str) -> str:
    return domain_of(host_of(url).removeprefix("www."))


def outward_links(url: str, links: list[Link]) -> list[Link]:
    origin, own = f"{origin_of(url)}/", domain(url)
    return [link for link in links if not link.url.startswith(origin) and domain(link.url) != own]
