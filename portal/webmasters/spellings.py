"""A site is the same over http and https, with or without `www.`, so a page has four addresses."""

import re
from collections.abc import Collection

from portal.frontier.models import Site, State, Url
from portal.frontier.scope import Scopes, place_of
from portal.net.urls import id_of, origin_of, path_of

_HAS_SCHEME = re.compile(r"""[\s<"']*https?:""", re.IGNORECASE)


def spellings_of(address: str) -> list[str]:
    place = place_of(address)
    forms = (f"{scheme}://{www}{place}" for scheme in ("https", "http") for www in ("", "www."))
    return [form for form in forms if place_of(form) == place]  # www.www.a.org is not www.a.org


def as_crawled(typed_and_read: Collection[tuple[str, str]]) -> list[str]:
    """What was typed without a scheme means the spelling under which its site is crawled."""
    loose = [address for typed, address in typed_and_read if not _HAS_SCHEME.match(typed)]
    scopes = Scopes(loose)
    ids = [id_of(spelling) for address in loose for spelling in spellings_of(address)]
    rows = Url.objects.filter(id__among=ids).exclude(state=State.REDIRECT)
    known = {place_of(url.address): url.address for url in sorted(rows, key=_is_indexed)}

    def respelled(address: str) -> str:
        site = scopes.site_of(address)
        return known.get(place_of(address)) or _on(site, address)

    return [a if _HAS_SCHEME.match(typed) else respelled(a) for typed, a in typed_and_read]


def _is_indexed(url: Url) -> bool:
    return url.state == State.INDEXED


def _on(site: Site | None, address: str) -> str:
    return origin_of(site.start_url) + path_of(address) if site and site.start_url else address
