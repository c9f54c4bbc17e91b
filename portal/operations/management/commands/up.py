import time
from contextlib import ExitStack, suppress
from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.net import guard
from portal.net.urls import host_of
from portal.operations import command, installation, listening, runs
from portal.operations.supervisor import Supervisor
from portal.runtime import processes

TENDING_SECONDS = 0.5


class Command(command.PortalCommand):
    help = "Run the web server, the crawler, a worker and the scheduler, until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("urls", nargs="*", metavar="URL", help="a site, from this folder down")
        command.add_port_option(parser)
        command.add_delay_option(parser)
        parser.add_argument(
            "--demo", action="store_true", help="serve a small sample web, and crawl it"
        )

    def handle(self, urls: list[str], port: int, delay: float | None, **options: Any) -> None:
        start_urls = list(dict.fromkeys(map(command.typed_url, urls)))
        listening.check_free(port)
        processes.join("up")
        with ExitStack() as stack, suppress(KeyboardInterrupt):
            variables = {"BOREAL_PORT": str(port)}
            if options["demo"]:
                from portal.operations.demo import setup

                variables["BOREAL_DEMO_URL"] = stack.enter_context(setup.running())
            supervisor = stack.enter_context(Supervisor(**variables))
            supervisor.start("serve", "--port", str(port))
            if start_urls or delay is not None:
                runs.start(start_urls, delay=delay)
            self._welcome(supervisor, port, start_urls)
            for role in "crawler", "worker", "scheduler":
                supervisor.start(role)
            while True:
                time.sleep(TENDING_SECONDS)
                supervisor.restart_the_dead()
        processes.reap()

    def _welcome(self, supervisor: Supervisor, port: int, start_urls: list[str]) -> None:
        if account := installation.create_administrator():
            self.say(f"Administrator: {account[0]}  Password: {account[1]}  (shown this once)")
        while not listening.answers(port):
            time.sleep(0.05)
            supervisor.restart_the_dead()
            if supervisor.broken_role():
                raise CommandError("The web server cannot run, for the reason above.")
        self.say(f"Boréal is at {listening.address(port)}/  (Ctrl-C stops it)")
        for url in start_urls:
            try:
                guard.resolve(host_of(url))
            except OSError:
                self.note(f"No host is called {host_of(url)}: is {url} mistyped?")
