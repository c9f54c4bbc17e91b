"""One turn on a host: its errands, in order and at its pace."""

import asyncio
import time
from collections import deque
from collections.abc import Mapping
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
from portal.frontier.scope import is_excluded
from portal.frontier.turns import TURN_SECONDS, Errand, Turn, site_back_off
from portal.net.robots import Robots
from portal.net.urls import origin_of, path_of
from portal.runtime.compression import compress

FAILURES_IN_A_ROW = 4  # without any answer: the host is down, rather than a page broken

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
                await self._outbox.wait_for_room()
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
        answer = await self._ask(errand.address, validators, **_META.get(errand.kind, {}))
        if errand.kind == Kind.PAGE:
            self._turn.pages_allowed -= 1
        self._watch_health(answer)
        return answer

    async def _ask(self, url: str, headers: Mapping[str, str], **meta: Any) -> Answer:
        async with self._pace.request(self._check_time):
            answer = await self._fetcher.fetch(url, headers, **meta)
            if answer.status:
                self._pace.observe(answer.latency)
            if answer.status in (429, 503):
                self._stand_back(answer)
        return answer

    def _check_time(self) -> None:
        if self._turn.setback or time.monotonic() + self._pace.wait > self._deadline:
            raise TurnOverError

    def _stand_back(self, answer: Answer) -> None:
        now = timezone.now()
        usual = site_back_off(self._turn.site.failures + 1)
        asked = retry_after(answer.headers.get("retry-after", ""), now)
        self._pace.keep_quiet_until(asked or now + usual)
        self._turn.setback = ("busy", str(answer.status))

    def _watch_health(self, answer: Answer) -> None:
        if answer.problem in ("no_such_host", "no_connection", "timeout", "certificate"):
            self._unanswered += 1
            if self._unanswered >= FAILURES_IN_A_ROW or answer.problem == "timeout":
                self._turn.setback = self._turn.setback or (answer.problem, "")
        elif answer.status and answer.status not in (429, 503):
            self._unanswered = 0
            self._turn.answered = True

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

        async def ask(url: str, headers: Mapping[str, str], **meta: Any) -> Answer:
            # Redirects are followed to their end, or a long pause would never let it be reached.
            self._deadline = max(self._deadline, time.monotonic() + self._pace.wait + 1)
            return await self._ask(url, headers, **meta)

        try:
            return await fetch_rules(origin, ask)
        except UnreachableError as error:
            self._unreachable[origin] = error
            raise

    def _without_rules(self, errand: Errand, answer: Answer) -> Answer:
        if answer.problem == "private_address":
            return answer
        why = (
            (answer.problem, "")
            if answer.problem
            else ("robots_unreachable", f"HTTP {answer.status}")
        )
        # A stray link to a scheme or a www. that the site lacks must not hold up the rest of it.
        if any(file.expires_at > timezone.now() for file in self._turn.robots_files.values()):
            return Answer(problem=why[0], detail=why[1])
        self._turn.setback = why
        raise TurnOverError
