"""The item that the spider yields for each visit."""

import asyncio
from dataclasses import dataclass
from typing import Any

from scrapy.logformatter import LogFormatter

from portal.corpus.repository import Fetched


@dataclass(slots=True)
class Visit:
    fetched: Fetched
    stored: asyncio.Future[None]  # the pipeline resolves it: until then, the URL is still due


class QuietLogFormatter(LogFormatter):
    """Scrapy prepares a line for each response and item even when it will not print it."""

    def crawled(self, *args: Any, **kwargs: Any) -> Any:
        return None

    def scraped(self, *args: Any, **kwargs: Any) -> Any:
        return None
