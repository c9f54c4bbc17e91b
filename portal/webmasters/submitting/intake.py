"""The one way in for the submission form, IndexNow and the console."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import takewhile

from portal.frontier.models import Kind, Site
from portal.frontier.scope import Scopes, place_of, scope_of
from portal.net.urls import authority_of, origin_of, path_of
from portal.webmasters import reach
from portal.webmasters.models import Policy
from portal.webmasters.reach import Reach
from portal.webmasters.submitting import approval, visits
from portal.webmasters.submitting.answers import Answer

MOST_NEW_SERVERS = 20  # in one submission: each costs a look-up
CRAWLED = (Site.Status.ACTIVE, Site.Status.PAUSED)
UNREACHABLE = {Reach.PRIVATE: Answer.PRIVATE, Reach.NO_SUCH_HOST: Answer.NO_SUCH_HOST}

_SITEMAP_NAME = re.compile(r"sitemap[^/]{0,100}\.(?:xml|txt|gz)$|\.xml\.gz$", re.IGNORECASE)


def kind_of(address: str) -> Kind:
    """By the name alone, so that nobody can have a page mistaken for a sitemap.

    An XML sitemap or a feed of any other name is recognised when it is read.
    """
    return Kind.SITEMAP if _SITEMAP_NAME.search(path_of(address).partition("?")[0]) else Kind.PAGE


def submit(
    wanted: Mapping[str, Kind], asker: visits.Asker, folder: str | None = None
) -> dict[str, Answer]:
    """Answer each address. A new site starts at `folder`, or at the one that its addresses share.

    Raises reach.BusyError, before anything is changed.
    """
    policy = Policy.current()
    if policy.is_closed and asker != visits.OWNER:
        return dict.fromkeys(wanted, Answer.CLOSED)
    scopes = Scopes(wanted)
    strays = [address for address in wanted if _is_stray(scopes.site_of(address))]
    answers = _start_sites(strays, folder, policy)

    scopes = Scopes(wanted)
    by_site: dict[Site | None, dict[str, Kind]] = defaultdict(dict)
    for address, kind in wanted.items():
        if address not in answers:
            by_site[scopes.site_of(address)][address] = kind
    for site, own in by_site.items():
        if site and site.status in CRAWLED:
            answers |= visits.ask(site, own, asker)
        elif site and site.status == Site.Status.PENDING:
            answers |= approval.hold(site, own)
        else:  # banned, or on its way out
            is_banned = site and site.status == Site.Status.BANNED
            answers |= dict.fromkeys(own, Answer.BANNED if is_banned else Answer.DROPPED)
    return answers


def _is_stray(site: Site | None) -> bool:
    return site is None or site.status == Site.Status.ARCHIVE


def _start_sites(strays: Collection[str], folder: str | None, policy: Policy) -> dict[str, Answer]:
    """Make one site for the addresses of each server. Returns the refusals."""
    if policy.is_closed:
        return dict.fromkeys(strays, Answer.CLOSED)
    by_server = defaultdict(list)
    for address in strays:
        by_server[authority_of(address).removeprefix("www.")].append(address)
    groups = list(by_server.values())
    refusals = {a: Answer.MANY_SITES for group in groups[MOST_NEW_SERVERS:] for a in group}
    starts = {folder or _start_of(group): group for group in groups[:MOST_NEW_SERVERS]}
    for start, how in reach.reach_of(starts).items():
        refusal = UNREACHABLE.get(how) or approval.propose(start, policy, how is Reach.ALLOWED)
        if refusal:
            refusals |= dict.fromkeys(starts[start], refusal)
    return refusals


def _start_of(addresses: list[str]) -> str:
    """A page in the folder that they share, or else that folder."""
    levels = zip(*(scope_of(address).split("/")[:-1] for address in addresses), strict=False)
    shared = "".join(f"{names[0]}/" for names in takewhile(lambda n: len(set(n)) == 1, levels))
    pages = [a for a in addresses if scope_of(a) == shared and kind_of(a) == Kind.PAGE]
    folder = origin_of(addresses[0]) + shared[shared.index("/") :]
    return min(pages, key=lambda address: len(place_of(address)), default=folder)
