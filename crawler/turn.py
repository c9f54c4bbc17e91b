"""One turn on a host: its errands, in order and at its pace."""

import asyncio
import time
from collections import deque
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone
from scrapy.core.engine import ExecutionEngine

from crawler import database
from crawler.fetching import Answer, Fetcher
from crawler.outbox import Outbox
from crawler.politeness import MOST_AT_ONCE, Pace, retry_after
from crawler.robots import UnreachableError, fetch_rules
from portal.corpus.repository import Fetched
from portal.extraction.limits import MAX_SITEMAP_BYTES
from portal.frontier import robots
from portal.frontier.models import Kind
from portal.frontier.scope import is_excluded, same_server
from portal.frontier.turns import TURN_SECONDS, Errand, Turn
from portal.net.robots import Robots
from portal.net.urls import origin_of, path_of, with_its_noise
from portal.runtime.compression import compress

FAILURES_IN_A_ROW = 4  # of these kinds: the host is down, rather than a page broken
_DOWN = ("no_such_host", "no_connection", "certificate", "broken_answer", "timeout")
_GATEWAY_ERRORS = (502, 504)
_BUSY = (429, 503)
SHORT_REST = timedelta(seconds=2)  # for a busy host that names no time; its site waits longer

_META: dict[str, dict[str, Any]] = {
    Kind.PAGE: {"readable_only": True},
    Kind.SITEMAP: {"download_maxsize": MAX_SITEMAP_BYTES},
}


class TurnOverError(Exception):
    """The errands that are left stay due for a later turn."""


class TurnRunner:
    def __init__(self, turn: Turn, engine: ExecutionEngine, outbox: Outbox) -> None:
        self._turn = turn
        self._errands = deque(turn.errands)
        self._fetcher = Fetcher(engine, turn.site)
        self._outbox = outbox
        self._pace = Pace(turn)
        self._deadline = time.monotonic() + max(self._pace.wait, 0) + TURN_SECONDS
        self._robots_lock = asyncio.Lock()
        self._storing: list[asyncio.Future[None]] = []
        self._unreachable: dict[str, UnreachableError] = {}
        self._unanswered = 0

    async def run(self) -> None:
        """Returns once all that was fetched is stored."""
        async with asyncio.TaskGroup() as lanes:
            for _ in range(1 if self._pace.pause else min(MOST_AT_ONCE, len(self._errands))):
                lanes.create_task(self._run_errands())
        await asyncio.gather(*self._storing)

    async def _run_errands(self) -> None:
        while self._errands:
            errand = self._errands.popleft()
            try:
                answer = await self._answer(errand)
            except TurnOverError:
                return
            fetched = Fetched(errand.id, timezone.now(), answer.status, answer.headers)
            fetched.problem, fetched.detail = answer.problem, answer.detail
            fetched.compressed = compress(answer.body) if answer.status else b""
            self._storing.append(self._outbox.put(fetched))

    async def _answer(self, errand: Errand) -> Answer:
        if errand.kind == Kind.PAGE and is_excluded(self._turn.site, errand.address):
            return Answer(problem="excluded")
        try:
            rules = await self._rules(origin_of(errand.address))
        except UnreachableError as error:
            return self._without_rules(errand, error.answer)
        rule = rules.rule_for(path_of(errand.address))
        if rule and not rule.allows:
            return Answer(problem="robots", detail=f"{rule.line_number}: {rule.line[:200]}")
        validators = {"If-None-Match": errand.etag, "If-Modified-Since": errand.last_modified}
        meta = _META.get(errand.kind, {})
        answer = await self._ask(errand.address, validators, **meta)
        detour = with_its_noise(answer.headers.get("location", ""), errand.address)
        if detour and answer.status // 100 == 3 and rules.allows(path_of(detour)):
            answer = await self._ask_anyway(detour, validators, **meta)
        if errand.kind == Kind.PAGE:
            self._turn.pages_allowed -= 1
        self._watch_health(errand, answer)
        return answer

    async def _ask(self, url: str, headers: Mapping[str, str], **meta: Any) -> Answer:
        async with self._pace.request(self._check_time), self._outbox.slot():
            self._check_time()
            answer = await self._fetcher.fetch(url, headers, **meta)
            if answer.status:
                self._pace.observe(answer.latency)
            if answer.status in _BUSY:
                self._stand_back(answer)
        return answer

    async def _ask_anyway(self, url: str, headers: Mapping[str, str], **meta: Any) -> Answer:
        """For the later hops of a redirect, which a long pause would never let a turn reach."""
        self._deadline = max(self._deadline, time.monotonic() + self._pace.wait + TURN_SECONDS)
        return await self._ask(url, headers, **meta)

    def _check_time(self) -> None:
        if self._turn.setback or time.monotonic() + self._pace.wait > self._deadline:
            raise TurnOverError

    def _stand_back(self, answer: Answer) -> None:
        now = timezone.now()
        asked = retry_after(answer.headers.get("retry-after", ""), now)
        self._pace.keep_quiet_until(asked or now + SHORT_REST)
        self._turn.setback = ("busy", str(answer.status))

    def _watch_health(self, errand: Errand, answer: Answer) -> None:
        turn = self._turn
        if answer.problem in _DOWN or answer.status in _GATEWAY_ERRORS:
            self._unanswered += 1
            if self._unanswered >= FAILURES_IN_A_ROW or answer.problem == "timeout":
                turn.setback = turn.setback or _setback(answer, "http_error", str(answer.status))
        elif answer.status and answer.status not in _BUSY:
            self._unanswered = 0
            turn.answered = True
            return
        turn.setback_is_new = not errand.failures

    async def _rules(self, origin: str) -> Robots:
        turn = self._turn
        async with self._robots_lock:
            file = turn.robots_files.get(origin)
            if file is None or file.expires_at <= timezone.now():
                content = await self._fetch_rules(origin)
                file = turn.robots_files[origin] = await database.call(
                    robots.save, turn.site, origin, content
                )
                self._pace.asked = turn.pause
                self._pace.rest()  # a Crawl-delay counts from this very request
        return robots.parse(file.content)

    async def _fetch_rules(self, origin: str) -> str:
        if origin in self._unreachable:
            raise self._unreachable[origin]
        try:
            return await fetch_rules(origin, self._ask_anyway)
        except UnreachableError as error:
            self._unreachable[origin] = error
            raise

    def _without_rules(self, errand: Errand, answer: Answer) -> Answer:
        if answer.problem == "private_address":
            return answer
        turn, now = self._turn, timezone.now()
        why = _setback(answer, "robots_unreachable", f"HTTP {answer.status}")
        # A stray link to a scheme or a www. that the site lacks must not hold up the rest of it.
        if not errand.address.startswith(f"{origin_of(turn.site.start_url)}/") and any(
            file.expires_at > now and same_server(f"{origin}/", errand.address)
            for origin, file in turn.robots_files.items()
        ):
            return Answer(problem=why[0], detail=why[1])
        turn.setback = why
        raise TurnOverError


def _setback(answer: Answer, reason: str, detail: str) -> tuple[str, str]:
    """The answer's own problem, if there was no answer."""
    return (answer.problem, "") if answer.problem else (reason, detail)
