"""Following a submission's lines from queued to indexed, or to the reason why not."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from portal.corpus.aliases import LONGEST_CHAIN
from portal.frontier.models import Site, State, Url
from portal.frontier.scope import Scopes
from portal.net.urls import id_of
from portal.pipeline.inspection import explain
from portal.webmasters.models import Submission
from portal.webmasters.submitting import approval
from portal.webmasters.submitting.answers import TAKEN, Answer, Line
from portal.webmasters.submitting.intake import CRAWLED

PENDING = "pending"  # beside the states of a URL
_FOLLOWED = (*TAKEN, Answer.LEFT_OUT)  # the URL's own row tells more than these do


@dataclass
class Progress:
    line: Line
    state: str
    reason: str
    is_moving: bool = False  # whether the page should look again
    site: Site | None = None

    @property
    def label(self) -> str:
        return _("Awaiting approval") if self.state == PENDING else str(State(self.state).label)


def follow(submission: Submission) -> list[Progress]:
    lines = [Line(*fields) for fields in submission.lines]
    taken = [line.address for line in lines if line.answer in _FOLLOWED]
    urls, scopes, rejected = _with_targets(taken), Scopes(taken), approval.rejected(taken)
    found = []
    for line in lines:
        if line.answer not in _FOLLOWED:
            found.append(Progress(line, State.REFUSED, str(Answer(line.answer).label)))
            continue
        site, url = scopes.site_of(line.address), urls.get(id_of(line.address))
        if site and site.status == Site.Status.PENDING:
            found.append(Progress(line, PENDING, str(Answer.HELD.label), is_moving=True))
        elif site and site.status == Site.Status.BANNED:
            found.append(Progress(line, State.BANNED, str(Answer.BANNED.label)))
        elif url and url.site.status in CRAWLED:
            found.append(_of_url(line, url, urls, submission.created_at))
        else:
            found.append(_without_row(line, site, line.address in rejected))
    return found


def _with_targets(addresses: list[str]) -> dict[int, Url]:
    urls: dict[int, Url] = {}
    wanted = {id_of(address) for address in addresses}
    for _step in range(LONGEST_CHAIN):
        found = list(Url.objects.filter(id__among=wanted).select_related("site"))
        urls |= {url.id: url for url in found}
        wanted = {url.target for url in found if url.target and url.target not in urls}
        if not wanted:
            break
    return urls


def _of_url(line: Line, url: Url, urls: dict[int, Url], since: datetime) -> Progress:
    told = []
    is_old = bool(url.visited_at and url.visited_at < since and url.admitted and url.due_at)
    for _step in range(LONGEST_CHAIN):
        if url.state != State.REDIRECT or url.target not in urls:
            break
        told = [_("It redirects to %(address)s.") % {"address": url.detail}]
        url = urls[url.target]
    told.append(explain(url))
    if is_old:
        is_deferred = line.answer == Answer.DEFERRED
        told.append(str(Answer.DEFERRED.label) if is_deferred else _("A new visit is on its way."))
    is_moving = is_old or url.state in (State.QUEUED, State.ERROR)
    return Progress(line, url.state, " ".join(told), is_moving, url.site)


def _without_row(line: Line, site: Site | None, is_rejected: bool) -> Progress:
    if site is None or site.status not in CRAWLED:
        answer = Answer.REJECTED if is_rejected else Answer.DROPPED
        return Progress(line, State.REFUSED, str(answer.label))
    if site.over_budget:
        return Progress(line, State.REFUSED, str(Answer.OVER_BUDGET.label))
    return Progress(line, State.QUEUED, _("Its site was approved."), is_moving=True)
