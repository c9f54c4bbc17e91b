from collections import Counter
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from portal.frontier.models import Site
from portal.frontier.scope import site_of
from portal.runtime import ratelimit
from portal.webmasters import reach
from portal.webmasters.indexnow import keys, protocol
from portal.webmasters.indexnow.protocol import RefusalError
from portal.webmasters.limits import HOUR, try_later
from portal.webmasters.models import Policy
from portal.webmasters.submitting import intake, visits
from portal.webmasters.submitting.answers import Answer

REQUESTS_PER_HOUR = 600  # from one visitor

# The first of these that any URL got decides. With none of them, all were refused.
_STATUS_OF = {
    Answer.SITE_LIMIT: HTTPStatus.TOO_MANY_REQUESTS,
    Answer.QUEUED: HTTPStatus.OK,
    Answer.DEFERRED: HTTPStatus.OK,
    Answer.HELD: HTTPStatus.ACCEPTED,
    Answer.FULL: HTTPStatus.TOO_MANY_REQUESTS,
    # Received, which is all that 200 means. A plug-in would take 403 for a bad key.
    Answer.OVER_BUDGET: HTTPStatus.OK,
    Answer.LEFT_OUT: HTTPStatus.OK,
    Answer.REMOVED: HTTPStatus.OK,
}


@csrf_exempt
@never_cache
@require_http_methods(["GET", "POST"])
def indexnow(request: HttpRequest) -> HttpResponse:
    with translation.override("en"):
        try:
            answers = Counter(_take(request).values())
        except RefusalError as refusal:
            return _reply(refusal.status, str(refusal), refusal.wait)
        except reach.BusyError as busy:
            return _reply(HTTPStatus.TOO_MANY_REQUESTS, try_later(busy.wait), busy.wait)
        status = next((s for a, s in _STATUS_OF.items() if a in answers), HTTPStatus.FORBIDDEN)
        told = (f"{count} {answer}: {answer.label}" for answer, count in answers.items())
        return _reply(status, "\n".join(told), HOUR)


def _take(request: HttpRequest) -> dict[str, Answer]:
    visitor = ratelimit.visitor_address(request)
    if not (verdict := ratelimit.allow("indexnow", visitor, REQUESTS_PER_HOUR, HOUR)):
        raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, try_later(verdict.wait), verdict.wait)
    is_post = request.method == "POST"
    notice = (
        protocol.from_json(request.body) if is_post else protocol.from_query(request.GET.dict())
    )
    if Policy.current().is_closed:
        raise RefusalError(HTTPStatus.FORBIDDEN, str(Answer.CLOSED.label))
    site = site_of(notice.key_location)
    if site and site.status == Site.Status.BANNED:
        raise RefusalError(HTTPStatus.FORBIDDEN, str(Answer.BANNED.label))
    keys.verify(notice, visitor)
    wanted = {address: intake.kind_of(address) for address in notice.addresses}
    return intake.submit(wanted, visits.KEY_HOLDER, notice.folder)


def _reply(status: HTTPStatus, text: str, wait: int) -> HttpResponse:
    response = HttpResponse(f"{text}\n", "text/plain; charset=utf-8", status)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        response["Retry-After"] = wait
    return response
