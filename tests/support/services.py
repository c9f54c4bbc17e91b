"""Real PostgreSQL, Redis and OpenSearch servers on loopback, each in a folder of its own.

    python -m tests.support.services COMMAND...

runs a command with one of each, named in BOREAL_DATABASE_URL and its like.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import psycopg
import redis

from tests.support.waiting import free_port, wait_until

_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_DEBIANS_POSTGRESQL = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
_PATH = os.pathsep.join([os.environ["PATH"], *_DEBIANS_POSTGRESQL])
# PostgreSQL and OpenSearch refuse to run as root.
_USER = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}


class Server:
    """It keeps its data and its port when it is killed and started again."""

    program = ""
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"boreal-{self.program}-"))
        self.environment = dict(os.environ)
        self._process = None

    @classmethod
    def find(cls):
        """The program's path, or None if it is not installed."""
        found = shutil.which(cls.program, path=_PATH)
        return found and Path(found)

    def __enter__(self):
        try:
            self.start()
            self.wait()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)

    def start(self):
        self._process = self._spawn(self.find(), *self.arguments())

    def wait(self):
        wait_until(lambda: self._process.poll() is not None or self._answers(), seconds=240)
        assert self._process.poll() is None, (self.folder / "log").read_text()[-3000:]

    def kill(self):
        if self._process and self._process.poll() is None:
            os.killpg(self._process.pid, self.stop_signal)
            self._process.wait()

    def _answers(self):
        with contextlib.suppress(OSError, psycopg.OperationalError, redis.RedisError):
            return self.ping()

    def _spawn(self, *command):
        with (self.folder / "log").open("a") as log:
            if _USER:
                for path in self.folder, *self.folder.rglob("*"):
                    shutil.chown(path, _USER["user"], _USER["group"])
            return subprocess.Popen(
                list(map(str, command)),
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **_USER,
            )


class Redis(Server):
    """It saves nothing, so a restart empties it."""

    program = "redis-server"

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def arguments(self):
        return ["--bind", "127.0.0.1", "--port", self.port, "--save", ""]

    def client(self):
        return redis.Redis.from_url(self.url)

    def ping(self):
        return self.client().ping()

    def restart(self):
        self.kill()
        self.start()
        self.wait()


class PostgreSQL(Server):
    program = "postgres"
    stop_signal = signal.SIGQUIT  # a kill would leave its shared memory behind

    @property
    def url(self):
        return f"postgres://boreal@127.0.0.1:{self.port}/postgres"

    def arguments(self):
        if not (self.folder / "data").exists():
            options = ["--auth=trust", "--username=boreal", "--locale=C.UTF-8", "--no-sync"]
            self._spawn(self.find().resolve().with_name("initdb"), *options, "data").wait()
        return ["-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", "", "-c", "fsync=off"]

    def ping(self):
        with psycopg.connect(self.url):
            return True


class OpenSearchNode(Server):
    program = "opensearch"

    def __init__(self, name):
        super().__init__()
        self.name = name
        self.transport_port = free_port()
        self.peers, self.managers = [self], [self]
        home = self.find().resolve().parents[1]
        with contextlib.suppress(PermissionError):
            (home / "plugins").mkdir(exist_ok=True)  # conda-forge's build lacks it
        shutil.copytree(home / "config", self.folder / "config")
        options = self.folder / "config" / "jvm.options"
        options.write_text(options.read_text().replace("logs/", f"{self.folder}/"))
        self.environment |= {
            "OPENSEARCH_PATH_CONF": str(self.folder / "config"),
            "OPENSEARCH_TMPDIR": str(self.folder),
            # A short life on few cores does not repay the optimising compiler.
            "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1",
        }
        if (java := home.parents[1] / "lib" / "jvm").exists():
            self.environment["OPENSEARCH_JAVA_HOME"] = str(java)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def arguments(self):
        settings = {
            "node.name": self.name,
            "node.roles": "data,cluster_manager" if self in self.managers else "data",
            "path.data": self.folder / "data",
            "path.logs": self.folder / "logs",
            "network.host": "127.0.0.1",
            "http.port": self.port,
            "transport.port": self.transport_port,
            "discovery.seed_hosts": ",".join(f"127.0.0.1:{n.transport_port}" for n in self.peers),
            "cluster.initial_cluster_manager_nodes": ",".join(n.name for n in self.managers),
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        return [f"-E{name}={value}" for name, value in settings.items()]

    def ping(self):
        return self.ask("GET", "/_cluster/health")["number_of_nodes"] == len(self.peers)

    def ask(self, method, path):
        return ask_opensearch(self.url, method, path)


def ask_opensearch(urls, method, path):
    request = urllib.request.Request(urls.split(",")[0] + path, method=method)
    with _OPENER.open(request, timeout=120) as reply:
        return json.load(reply)


@contextlib.contextmanager
def opensearch_cluster(size):
    """Yields the nodes. Three or more outlive any one of them; fewer, any but the first."""
    nodes = [OpenSearchNode(f"node-{number}") for number in range(size)]
    with contextlib.ExitStack() as stack:
        for node in nodes:
            node.peers, node.managers = nodes, nodes if size >= 3 else nodes[:1]
            stack.push(node)
            node.start()
        for node in nodes:
            node.wait()
        yield nodes


@contextlib.contextmanager
def all_three(nodes=1):
    """Yields the Redis server, the OpenSearch nodes, and the variables that name all servers."""
    for kind in PostgreSQL, Redis, OpenSearchNode:
        if not kind.find():
            sys.exit(f"{kind.program} is not on the PATH.")
    with PostgreSQL() as database, Redis() as broker, opensearch_cluster(nodes) as cluster:
        variables = {
            "BOREAL_DATABASE_URL": database.url,
            "BOREAL_REDIS_URL": broker.url,
            "BOREAL_OPENSEARCH_URL": ",".join(node.url for node in cluster),
        }
        yield broker, cluster, variables


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with all_three() as (_, _, urls):
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | urls))
