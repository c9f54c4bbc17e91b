"""What Boréal's commands have in common."""

import argparse
import json
import math
import os
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from portal.frontier.models import LONGEST_DELAY
from portal.index.engine import EngineUnavailableError
from portal.net import urls
from portal.operations import installation, supervisor

_BAD_URL = {
    "malformed": "is not a web address, such as https://example.org/",
    "scheme": "does not start with http:// or https://",
    "credentials": "holds a user name or password: only public pages are crawled",
}


class PortalCommand(BaseCommand):
    """Makes sure of the database first, and ends with one line where the cause is known."""

    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if supervisor.is_child():
                supervisor.die_with_parent()
            else:
                self.note(f"Data folder: {settings.DATA_DIR}")
                installation.prepare_database()
            return super().execute(*args, **options)
        except OperationalError as error:
            raise CommandError(f"The database failed: {' '.join(str(error).split())}") from error
        except EngineUnavailableError as error:
            raise CommandError(f"The index does not answer: {error}") from error
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:  # as in `boreal search … | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)

    def say(self, text: str) -> None:
        self.stdout.write(printable(text))
        self.stdout.flush()

    def note(self, text: str) -> None:
        print(printable(text), file=sys.stderr, flush=True)

    def say_json(self, value: object) -> None:
        self.stdout.write(json.dumps(value, indent=2))


def printable(text: str) -> str:
    """Crawled text must not be able to steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\xa0\u202f" else " " for c in text)


def typed_url(text: str) -> str:
    try:
        return urls.from_typed(text)
    except urls.BadUrlError as error:
        raise CommandError(printable(f"{text!r} {_BAD_URL[error.cause]}")) from None


def add_json_option(parser: CommandParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, and nothing else")


def add_delay_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--delay",
        type=_seconds,
        metavar="S",
        help="for this run, the least pause between two requests to a host (default: 1);"
        " with 0, up to four requests at a time",
    )


def add_port_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--port", type=_port, default=settings.PORT, metavar="N", help="default: %(default)s"
    )


def positive_integer(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**31):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_DELAY:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, from 0 to a day")
    return seconds
