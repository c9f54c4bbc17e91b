"""Having URLs of crawled sites fetched ahead of their turn, without letting anyone hammer a site.

New URLs enter as links do, so a site's budget, its patterns and the trap rules all hold. So does
its pause: asking changes the order of the visits, never their pace.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from portal.frontier import schedule
from portal.frontier.admission import Found, admit
from portal.frontier.models import AT_ONCE, Kind, Site, State, Url
from portal.frontier.scope import place_of
from portal.net.urls import id_of, path_of
from portal.runtime import bulk
from portal.webmasters.models import VisitRequest
from portal.webmasters.spellings import spellings_of
from portal.webmasters.submitting import junk
from portal.webmasters.submitting.answers import Answer

DAY = timedelta(days=1)
REMOVED = "removed_by_owner"
_CHUNK = 500


@dataclass(frozen=True)
class Asker:
    """Each kind has its own allowance, so that strangers cannot use up an owner's."""

    name: str
    rest: timedelta  # a URL that is asked for again waits this long after the last time
    daily: int  # URLs of one site


STRANGER = Asker("stranger", timedelta(hours=1), 500)
KEY_HOLDER = Asker("key", timedelta(minutes=5), 10_000)
OWNER = Asker("owner", timedelta(seconds=10), 2_000)


def ask(site: Site, wanted: Mapping[str, Kind], asker: Asker) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    for chunk in bulk.chunks(wanted, _CHUNK):
        with bulk.writing():
            answers |= _ask(site, {address: wanted[address] for address in chunk}, asker)
    return answers


def forget_old() -> None:
    old = VisitRequest.objects.filter(asked_at__lt=timezone.now() - DAY)
    asked = old.filter(asker=STRANGER.name).values_list("url_id", flat=True)
    for url_ids in bulk.chunks(list(asked), _CHUNK):
        junk.refund(url_ids)
    with bulk.writing():
        bulk.delete(old)


def _ask(site: Site, wanted: dict[str, Kind], asker: Asker) -> dict[str, Answer]:
    now = timezone.now()
    today = VisitRequest.objects.filter(site=site, asker=asker.name, asked_at__gt=now - DAY)
    recent = today.filter(asked_at__gt=now - asker.rest, url_id__among=[*map(id_of, wanted)])
    asked_at = dict(recent.values_list("url_id", "asked_at"))

    answers = _forbidden(wanted)
    if asker == STRANGER:
        answers = dict.fromkeys(_like_removed(site, wanted), Answer.REMOVED) | answers
    allowed = [address for address in wanted if address not in answers]
    answers |= {address: Answer.DEFERRED for address in allowed if id_of(address) in asked_at}
    _defer({a: asked_at[id_of(a)] + asker.rest for a in allowed if a in answers})

    if asker == STRANGER:
        surplus = junk.past_share(site, [address for address in allowed if address not in answers])
        answers |= dict.fromkeys(surplus, Answer.FRUITLESS)
    fresh = [address for address in allowed if address not in answers]
    room = max(0, asker.daily - today.count()) if settings.RATE_LIMITS else len(fresh)
    answers |= dict.fromkeys(fresh[room:], Answer.SITE_LIMIT)
    taken = _put_first(site, {address: wanted[address] for address in fresh[:room]})
    rows = [(site.id, id_of(address), asker.name, now) for address in taken]
    bulk.insert(VisitRequest, ["site", "url_id", "asker", "asked_at"], rows)
    return answers | dict.fromkeys(fresh[:room], Answer.OVER_BUDGET) | taken


def _forbidden(wanted: Mapping[str, Kind]) -> dict[str, Answer]:
    """A ban or a removal holds for every spelling of the address."""
    ids = [id_of(spelling) for address in wanted for spelling in spellings_of(address)]
    rows = Url.objects.filter(id__among=ids).values_list("address", "state", "reason")
    barred = {
        place_of(address): Answer.BANNED if state == State.BANNED else Answer.REMOVED
        for address, state, reason in rows
        if state == State.BANNED or reason == REMOVED
    }
    return {address: barred[place_of(address)] for address in wanted if place_of(address) in barred}


def _like_removed(site: Site, addresses: Iterable[str]) -> Iterator[str]:
    """Most servers give the same page for `/a?x=1`, `/a/` or `//a` as for `/a`."""
    removed = defaultdict(list)
    rows = site.urls.filter(kind=Kind.PAGE, state=State.REFUSED, reason=REMOVED)
    for path, parameters in map(_loosely, rows.values_list("address", flat=True)):
        removed[path].append(parameters)
    for address in addresses:
        path, parameters = _loosely(address)
        if any(needed <= parameters for needed in removed[path]):
            yield address


def _loosely(address: str) -> tuple[str, set[str]]:
    path, _mark, query = path_of(address).lower().partition("?")
    return "/".join(filter(None, path.split("/"))), set(query.split("&")) - {""}


def _defer(times: Mapping[str, datetime]) -> None:
    """The page may have changed again since, so the request is put off rather than dropped."""
    by_time = defaultdict(list)
    for address, time in times.items():
        by_time[time].append(id_of(address))
    for time, ids in by_time.items():
        schedule.bring_forward(Url.objects.filter(id__among=ids), time)


def _put_first(site: Site, wanted: Mapping[str, Kind]) -> dict[str, Answer]:
    """Answers those that the site's budget has room for."""
    admit(
        {
            address: Found(site.id, int(address != site.start_url), kind, inlinks=0)
            for address, kind in wanted.items()
        }
    )
    rows = Url.objects.filter(id__among=[id_of(address) for address in wanted])
    rows.filter(admitted=True).update(due_at=AT_ONCE)
    urls = list(rows.only("address", "site", "admitted", "state"))
    schedule.update_sites({url.site_id for url in urls})
    return {
        url.address: Answer.QUEUED if url.admitted else Answer.LEFT_OUT
        for url in urls
        if url.admitted or url.state in (State.REFUSED, State.UNSUPPORTED)
    }
