"""What pages declare with rel=canonical, once redirects are followed and loops left out."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import F

from portal.corpus.models import Page
from portal.frontier.models import State, Url

MAX_HOPS = 8  # of redirects and canonicals together


class Declarations(NamedTuple):
    canonicals: dict[int, int]  # for a page, the other page that it names
    looping: set[int]  # the pages whose canonicals lead back to themselves


def naming(page_ids: Collection[int]) -> list[int]:
    """The other pages that name one of these."""
    pages = Page.objects.filter(canonical__among=page_ids).exclude(canonical=F("pk"))
    return list(pages.values_list("pk", flat=True))


def declared_by(page_ids: Collection[int]) -> Declarations:
    pages = Page.objects.filter(url_id__among=page_ids, canonical__isnull=False, print__active=True)
    named = dict(pages.exclude(canonical=F("pk")).values_list("pk", "canonical"))
    onward, usable = _explore(set(named.values()))
    found = Declarations({}, set())
    for page, first in named.items():
        chain = [first]
        while chain[-1] != page and chain[-1] in onward and len(chain) < MAX_HOPS:
            chain.append(onward[chain[-1]])
        others = [url for url in chain if url in usable and url != page]
        if others and chain[-1] == page:
            found.looping.update([page, *others])
        elif others:
            found.canonicals[page] = others[0]
    return found


def _explore(url_ids: set[int]) -> tuple[dict[int, int], set[int]]:
    """Where each URL on the way from these leads, and which of them are pages in the index."""
    onward: dict[int, int] = {}
    usable: set[int] = set()
    seen = set(url_ids)
    for _ in range(MAX_HOPS):
        if not url_ids:
            break
        rows = Url.objects.filter(id__among=url_ids).values_list(
            "id", "state", "target", "page__canonical", "page__print__active"
        )
        for url, state, target, canonical, active in rows:
            if active:
                usable.add(url)
            following = canonical if active else target if state == State.REDIRECT else None
            if following not in (None, url):
                onward[url] = following
        url_ids = set(onward.values()) - seen
        seen |= url_ids
    return onward, usable
