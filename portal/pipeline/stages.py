"""The stages that follow a fetch. Each can be run again, or cut short, without harm."""

import logging
import time
from collections.abc import Mapping

from django.db import OperationalError
from django.utils import timezone

from portal.corpus import lexicon, mirrors, repository
from portal.corpus.models import Arrival
from portal.extraction import isolation
from portal.extraction.document import UnreadableError
from portal.index import updating
from portal.pipeline import reading
from portal.pipeline.filing import file_batch
from portal.pipeline.leases import INDEXER_LEASE, SETTLING_LEASE
from portal.pipeline.outcomes import Outcome
from portal.popularity import ranks
from portal.runtime import marks, processes
from portal.runtime.marks import Event
from portal.spam import stylesheets, survey

logger = logging.getLogger(__name__)


def read_batch() -> int:
    """Read and file one batch of responses, and return its size."""
    arrivals = repository.claim()
    if not arrivals:
        return 0
    try:
        sheets = stylesheets.for_sites({arrival.response.url.site_id for arrival in arrivals})
        _file(_read_all(arrivals, sheets))
    except BaseException:
        repository.release(arrivals)
        raise
    logger.debug("Read %d responses", len(arrivals))
    return len(arrivals)


def _read_all(arrivals: list[Arrival], sheets: Mapping[str, str]) -> list[tuple[Arrival, Outcome]]:
    batch: list[tuple[Arrival, Outcome]] = []
    while len(batch) < len(arrivals):
        # A watchdog is a thread, too dear to start for each page. Its limit has this much to spare.
        until = time.monotonic() + 1
        with isolation.watchdog():
            for arrival in arrivals[len(batch) :]:
                batch.append((arrival, _read(arrival, sheets)))
                if time.monotonic() > until:
                    break
    return batch


def _read(arrival: Arrival, sheets: Mapping[str, str]) -> Outcome:
    response = arrival.response
    try:
        # A worker died with this response in its batch: it may be the cause.
        if arrival.attempts > 1:
            return isolation.isolated(reading.read, response, sheets)
        return reading.read(response, sheets)
    except UnreadableError as error:
        return reading.of_problem(error.cause, error.detail)
    except Exception:
        logger.exception("Could not read %s", response.url.address)
        return reading.of_problem("crashed", "")


def _file(batch: list[tuple[Arrival, Outcome]]) -> None:
    """File a batch or, if one of its pages makes that fail, all the others."""
    try:
        file_batch(batch)
    except (OperationalError, OSError):
        raise  # the database or the disk is at fault, not a page
    except Exception:
        if len(batch) > 1:
            _file(batch[: len(batch) // 2])
            _file(batch[len(batch) // 2 :])
            return
        arrival = batch[0][0]
        logger.exception("Could not file %s", arrival.response.url.address)
        file_batch([(arrival, reading.of_problem("crashed", ""))])


def update_index(*, everything: bool = False, wait: bool = False) -> None:
    """Bring the posting lists and the lexicon up to date, unless another process is at it."""
    with processes.lease(INDEXER_LEASE, wait=wait) as granted:
        if not granted:
            return
        logger.debug("Applied %d changes to the index", updating.catch_up(everything))
        lexicon.merge(everything)
        marks.record(Event.INDEXED)


def repair_index() -> None:
    """Rebuild posting lists that are missing, damaged or outdated."""
    if not updating.is_usable():
        update_index(wait=True)


def needs_settling() -> bool:
    latest = marks.latest()
    return latest[Event.CORPUS_CHANGED] > latest[Event.SETTLING_BEGAN]


def settle(*, wait: bool = False) -> None:
    """Do what needs the whole corpus: mirrors, popularity, link farms, late anchor text."""
    with processes.lease(SETTLING_LEASE, wait=wait) as granted:
        if not granted:
            return
        began = timezone.now()
        if needs_settling():
            mirrors.update()
            survey.update()  # before PageRank, so that a farm just flagged passes nothing
            ranks.update()
            survey.refresh_queue()
            logger.debug("Updated mirrors, link farms and PageRank")
        update_index(everything=True, wait=True)
        marks.record(Event.SETTLING_BEGAN, began)
        marks.record(Event.SETTLED)
