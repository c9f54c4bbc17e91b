"""Running the crawler in this process."""

import gc
import resource
import sys

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from crawler.spider import FrontierSpider

_OPEN_FILES = 8192


def run(*, of_runs_only: bool) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # The database thread needs the interpreter back after each row, and holds the write lock.
    sys.setswitchinterval(0.0005)

    settings = Settings()
    settings.setmodule("crawler.settings", priority="project")
    process = AsyncCrawlerProcess(settings)
    process.crawl(FrontierSpider, of_runs_only=of_runs_only)
    gc.freeze()
    process.start(install_signal_handlers=False)
