"""A real portal, driven from outside through its commands and URLs."""

import contextlib
import json
import os
import signal
import sqlite3
import subprocess
import sys
import urllib.parse
import urllib.request
from pathlib import Path

from tests.support.waiting import free_port, wait_until

MANAGE = Path(__file__).parents[2] / "manage.py"
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Portal:
    """Keyword arguments are BOREAL_* settings without the prefix. Unless they say otherwise, it
    runs on the embedded parts, whatever the rest of the suite runs on."""

    def __init__(self, folder, **settings):
        self.data = Path(folder)
        self.env = {name: v for name, v in os.environ.items() if not name.startswith("BOREAL_")}
        settings = {"DATA_DIR": str(self.data), "RATE_LIMITS": "off"} | settings
        self.env |= {f"BOREAL_{name}": value for name, value in settings.items()}
        self.program = [sys.executable, MANAGE]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def run(self, *args, check=True, timeout=180):
        command = [*self.program, *map(str, args)]
        done = subprocess.run(
            command, env=self.env, capture_output=True, text=True, timeout=timeout
        )
        assert not check or done.returncode == 0, done.stderr
        assert "Traceback" not in done.stderr or not check, done.stderr
        return done

    def crawl(self, *args):
        """Crawl with no pause, and return what the command printed."""
        return self.run("crawl", "--delay", "0", *args).stdout

    def json(self, *args):
        return json.loads(self.run(*args, "--json").stdout)

    def inspect(self, url):
        return self.json("inspect", url)

    def found(self, query):
        return [result["url"] for result in self.json("search", query)["results"]]

    def rows(self, sql, *parameters):
        """Read the embedded database, which is quicker than a command for each question."""
        with contextlib.closing(sqlite3.connect(self.data / "boreal.sqlite3", timeout=30)) as db:
            return db.execute(sql, parameters).fetchall()

    def state(self, url):
        """The URL's state and the code of its reason."""
        rows = self.rows("SELECT state, reason FROM frontier_url WHERE address = ?", url)
        return rows[0] if rows else ("unknown", "")

    @contextlib.contextmanager
    def running(self, *args):
        """Keep a command running. What it prints goes to the file `process.log`."""
        self.data.mkdir(exist_ok=True)
        log = self.data.with_name(f"{self.data.name}-{args[0]}-{free_port()}.log")
        with log.open("w") as output:
            command = [*self.program, *map(str, args)]
            process = subprocess.Popen(
                command, env=self.env, stdout=output, stderr=output, start_new_session=True
            )
        process.log = log
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(10)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @contextlib.contextmanager
    def up(self, *args, command="up"):
        with self.running(command, "--port", self.port, *args) as process:
            wait_until(lambda: self._answers() or process.poll() is not None)
            assert process.poll() is None, process.log.read_text()
            yield process

    def get(self, path, headers=None, **parameters):
        url = f"{self.url}{path}?{urllib.parse.urlencode(parameters)}"
        with _OPENER.open(urllib.request.Request(url, headers=headers or {}), timeout=30) as reply:
            return reply.read().decode()

    def api(self, query, **parameters):
        return json.loads(self.get("/api/search", q=query, **parameters))

    def _answers(self):
        with contextlib.suppress(OSError):
            return self.get("/")
