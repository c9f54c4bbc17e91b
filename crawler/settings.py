"""Scrapy's settings. The frontier, not Scrapy, decides on duplicates, retries and redirects."""

from django.conf import settings as portal

from portal.extraction.limits import MAX_BODY_BYTES
from portal.net.fetch import user_agent
from portal.net.robots import TOKEN

BOT_NAME = TOKEN
USER_AGENT = user_agent(portal.PUBLIC_ORIGIN or f"http://127.0.0.1:{portal.PORT}")
DEFAULT_REQUEST_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Language": ",".join(code for code, _ in portal.LANGUAGES) + ",*;q=0.5",
}

ITEM_PIPELINES = {"crawler.pipeline.RepositoryPipeline": 100}

# Listed in full, so that nothing is on by default: no cookies, proxies or consoles, and no file:.
DOWNLOAD_HANDLERS_BASE = dict.fromkeys(["http", "https"], "crawler.guard.GuardedDownloadHandler")
DOWNLOADER_MIDDLEWARES_BASE = {
    "scrapy.downloadermiddlewares.defaultheaders.DefaultHeadersMiddleware": 400,
    "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": 590,
}
SPIDER_MIDDLEWARES_BASE: dict[str, int] = {}
EXTENSIONS_BASE = {"crawler.limits.DownloadLimits": 0}
TWISTED_DNS_RESOLVER = "crawler.guard.PinnedResolver"

ASYNCIO_EVENT_LOOP = "uvloop.Loop"

DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_TIMEOUT = 60
DOWNLOAD_MAXSIZE = MAX_BODY_BYTES
DOWNLOAD_WARNSIZE = 0
CONNECTION_KEEPALIVE_TIMEOUT = 20

# crawler.politeness paces each host, so Scrapy's own limits must not get in between.
CONCURRENT_REQUESTS = 0
CONCURRENT_CONNECTIONS_PER_HANDLER = 1000
RESPONSE_MAX_ACTIVE_SIZE = 0

SCHEDULER_PRIORITY_QUEUE = "scrapy.pqueues.ScrapyPriorityQueue"
STATS_CLASS = "scrapy.statscollectors.DummyStatsCollector"
LOG_INSTALL_ROOT_HANDLER = False
LOG_LEVELS = {"scrapy": "ERROR", "twisted": "CRITICAL"}
LOG_FORMATTER = "crawler.items.QuietLogFormatter"
LOG_VERSIONS: list[str] = []
