"""Stopping a download as soon as the rest of it is known to be of no use."""

from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http import Headers

from portal.extraction.media import is_readable_type


class DownloadLimits:
    """Concerns the requests that have the meta key `readable_only`."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        limits = cls()
        crawler.signals.connect(limits.check_type, signals.headers_received)
        return limits

    def check_type(self, headers: Headers, body_length: object, request: Request) -> None:
        if not request.meta.get("readable_only") or body_length == 0:
            return
        media_type = (headers.get("Content-Type") or b"").decode("latin-1")
        if not is_readable_type(media_type):
            request.meta["unreadable"] = True
            raise StopDownload(fail=False)
