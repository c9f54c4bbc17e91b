"""Fetching robots.txt, and what each kind of answer means under RFC 9309."""

from collections.abc import Awaitable, Callable

from crawler.fetching import Answer
from portal.net import robots
from portal.net.urls import normalise

MOST_REDIRECTS = 5


class UnreachableError(Exception):
    """The rules cannot be known, so nothing on the origin may be fetched for now."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


async def fetch_rules(origin: str, ask: Callable[..., Awaitable[Answer]]) -> str:
    """The text of an origin's robots.txt, which is empty where it has none."""
    url: str | None = f"{origin}/robots.txt"
    for hop in range(MOST_REDIRECTS + 1):
        if url is None:
            break
        answer = await ask(url, {})
        if hop and answer.problem == "private_address":
            answer = Answer(problem="bad_redirect")  # the site itself is not to be refused for it
        if answer.problem or answer.status == 429 or answer.status >= 500:
            raise UnreachableError(answer)
        if answer.status < 300:
            return robots.decode(answer.body)
        redirects = answer.status < 400 and "location" in answer.headers
        url = normalise(answer.headers["location"], url) if redirects else None
    return ""
