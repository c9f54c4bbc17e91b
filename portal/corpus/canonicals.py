"""What pages declare with rel=canonical, once redirects are followed and loops left out."""

from collections.abc import Collection
from typing import Any, NamedTuple

from portal.corpus.models import Page
from portal.corpus.originals import INDEX_FILE
from portal.frontier.models import State, Url
from portal.net.urls import path_of

MAX_HOPS = 8  # of redirects and canonicals together


class Declarations(NamedTuple):
    canonicals: dict[int, int]  # for a page, the other page that it names
    looping: set[int]  # the pages whose canonicals lead back to themselves


def naming(page_ids: Collection[int]) -> list[int]:
    """The pages that name one of these."""
    return list(Page.objects.filter(canonical__among=page_ids).values_list("pk", flat=True))


def declared_by(page_ids: Collection[int]) -> Declarations:
    pages = Page.objects.filter(pk__among=page_ids, canonical__isnull=False, print__active=True)
    rows: list[Any] = list(pages.values_list("pk", "canonical", "address", "site__scope"))
    ways = _explore({canonical for _, canonical, _, _ in rows})
    found = Declarations({}, set())
    for page, canonical, address, scope in rows:
        chain = [canonical]
        while chain[-1] != page and chain[-1] in ways.onward and len(chain) < MAX_HOPS:
            chain.append(ways.onward[chain[-1]])
        others = [url for url in chain if url in ways.pages and url != page]
        if others and chain[-1] == page:
            found.looping.update([page, *others])
        # A template that names the home page on every page is a common mistake.
        elif others and (others[0] not in ways.homes or _is_home(address, scope)):
            found.canonicals[page] = others[0]
    return found


class _Ways(NamedTuple):
    onward: dict[int, int]  # where a URL redirects, or the canonical that it declares
    pages: set[int]  # the URLs that are pages in the index
    homes: set[int]


def _explore(url_ids: set[int]) -> _Ways:
    ways, seen = _Ways({}, set(), set()), set(url_ids)
    for _ in range(MAX_HOPS):
        if not url_ids:
            break
        rows = Url.objects.filter(id__among=url_ids).values_list(
            *("id", "address", "site__scope", "state", "target"),
            *("page__canonical", "page__print__active"),
        )
        for url, address, scope, state, target, canonical, active in rows:
            if active:
                ways.pages.add(url)
            if _is_home(address, scope):
                ways.homes.add(url)
            following = canonical if active else target if state == State.REDIRECT else None
            if following is not None:
                ways.onward[url] = following
        url_ids = set(ways.onward.values()) - seen
        seen |= url_ids
    return ways


def _is_home(address: str, scope: str) -> bool:
    return INDEX_FILE.sub("", path_of(address)) in ("/", scope[scope.index("/") :])
