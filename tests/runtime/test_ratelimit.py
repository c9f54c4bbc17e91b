import multiprocessing
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from portal.net import guard
from portal.runtime import ratelimit
from portal.runtime.ratelimit import allow, visitor_address
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    folder = tmp_path_factory.mktemp("redis")
    command = ["redis-server", "--port", "0", "--unixsocket", "socket", "--save", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
        wait_until((folder / "socket").exists)
        yield f"unix://{folder}/socket"
        server.terminate()


@pytest.fixture(params=["file", "redis"])
def store(request, settings):
    settings.RATE_LIMITS = True
    settings.SECRET_KEY = request.node.name  # so that tests share no window in Redis
    settings.REDIS_URL = request.getfixturevalue("redis_url") if request.param == "redis" else ""
    yield
    assert (settings.DATA_DIR / ratelimit.FILE_NAME).exists() == (request.param == "file")


@pytest.fixture
def in_file(settings):
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""
    return settings.DATA_DIR / ratelimit.FILE_NAME


def test_uses_past_the_limit_are_refused_with_the_time_to_wait(store):
    verdicts = [allow("api", "a", 3, 600) for _ in range(4)]
    assert [bool(verdict) for verdict in verdicts] == [True, True, True, False]
    assert 500 < verdicts[-1].wait <= 600


def test_names_and_keys_have_windows_of_their_own(store):
    assert all(allow(name, key, 1, 600) for name in ("api", "login") for key in ("a", 7, "\udc80"))


def test_a_refused_cost_takes_nothing(store):
    assert [bool(allow("submit", "a", 10, 600, cost)) for cost in (11, 8, 3, 2, 1)] == [
        False,
        True,
        False,
        True,
        False,
    ]


def test_asking_while_refused_does_not_keep_the_window_open(store):
    assert allow("api", "a", 1, 0.2)
    wait_until(lambda: allow("api", "a", 1, 0.2))


def admitted(_):
    return sum(bool(allow("api", "a", 100, 600)) for _ in range(60))


def test_processes_and_threads_share_one_limit_exactly(store):
    with multiprocessing.get_context("fork").Pool(3) as processes, ThreadPoolExecutor(3) as threads:
        elsewhere = processes.map_async(admitted, range(3))
        assert sum(threads.map(admitted, range(3))) + sum(elsewhere.get(60)) == 100


def test_the_operator_can_turn_limits_off(settings):
    settings.RATE_LIMITS = False
    assert all(allow("api", "a", 1, 600) for _ in range(3))


def test_limits_hold_while_redis_is_away(in_file, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/nobody"
    assert [bool(allow("api", "a", 1, 600)) for _ in range(2)] == [True, False]


def test_no_address_is_stored_and_ended_windows_are_deleted(in_file):
    allow("api", "203.0.113.7", 1, 600)
    allow("api", "203.0.113.8", 1, 1e-6)
    assert not any(b"203.0.113" in file.read_bytes() for file in in_file.parent.iterdir())
    ratelimit.forget_ended()
    assert sqlite3.connect(in_file).execute("SELECT count(*) FROM windows").fetchone() == (1,)
    assert not allow("api", "203.0.113.7", 1, 600)


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("203.0.113.7", "", "203.0.113.7"),
        ("203.0.113.7", "198.51.100.1", "203.0.113.7"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "192.0.2.9, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("10.0.0.1", "192.0.2.9, nonsense", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "10.0.0.3", "10.0.0.3"),
        ("::ffff:10.0.0.1", "198.51.100.1:4711", "198.51.100.1"),
        ("10.0.0.1", "[2001:db8:1:2:3::4]:4711", "2001:db8:1:2::/64"),
        ("2001:db8:1:2:ffff::1", "", "2001:db8:1:2::/64"),
        ("", "198.51.100.1", "unknown"),
    ],
)
def test_only_trusted_proxies_may_say_who_the_visitor_is(rf, settings, peer, forwarded, visitor):
    settings.TRUSTED_PROXIES = guard.networks(["10.0.0.0/8"])
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert visitor_address(request) == visitor
