"""/healthz. It is public, so it names what is wrong and tells nothing more."""

import logging
from http import HTTPStatus

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from portal.index import engines
from portal.index.engine import EngineUnavailableError
from portal.operations.monitoring.backlogs import Survey
from portal.runtime import disk

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        failing = Survey().stalled + failing_parts()
    except (DatabaseError, InterfaceError) as error:
        logger.warning("The database does not answer: %s", " ".join(str(error).split()))
        failing = ["database"]
    status = HTTPStatus.SERVICE_UNAVAILABLE if failing else HTTPStatus.OK
    answer = {"status": "failing" if failing else "ok", "failing": failing}
    response = JsonResponse(answer, status=status)
    response._has_been_logged = True  # type: ignore[attr-defined]  # not a line for each probe
    return response


def failing_parts() -> list[str]:
    checks = {"engine": not _engine_answers(), "disk": disk.is_full()}
    return [part for part, fails in checks.items() if fails]


def _engine_answers() -> bool:
    try:
        engines.current().reader().digests([0])
    except EngineUnavailableError:
        return False
    return True
