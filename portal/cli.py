"""The entry point of `boreal` and `manage.py`."""

import atexit
import gc
import os
import sys

from portal.version import __version__

USAGE = """\
Usage: boreal COMMAND [OPTIONS]        (./run COMMAND in a checkout)

  up [URL…] [--demo]    Run everything until Ctrl-C, crawling these sites
  crawl URL…            Crawl sites, and end when they are searchable
  ingest FILE…          Load WARC or JSON Lines files, fetching nothing
  search QUERY          Print the first results
  inspect URL           Say what became of a URL, and why
  status                Count the pages in each state
  reindex               Rebuild the posting lists from the database
  export FILE           Write the stored pages as a WARC file
  backup FILE           Save everything; `restore FILE` brings it back
  serve, crawler, worker, scheduler
                        Run one role alone
  changepassword admin  Reset the administrator's password

`boreal COMMAND --help` gives a command's options, and `boreal help` lists Django's own commands.
"""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        return print(USAGE, end="")
    if sys.argv[1:] in (["--version"], ["version"]):
        return print(__version__)

    os.environ["DJANGO_SETTINGS_MODULE"] = "portal.settings"
    # A batch holds a great many small objects and hardly a cycle: the default sweeps them in vain.
    gc.set_threshold(50_000, 20, 20)
    from django.core.management import execute_from_command_line

    atexit.register(gc.freeze)  # or Python takes a tenth of a second to sweep as it ends
    return execute_from_command_line(["boreal", *sys.argv[1:]])
