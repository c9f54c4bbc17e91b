import os
import re
import signal
import socket
from itertools import pairwise

from tests.support.processes import any_running, descendants
from tests.support.servers import page
from tests.support.waiting import wait_until


def test_up_crawls_serves_restarts_a_dead_child_and_stops_on_ctrl_c(portal, serve):
    endless = serve({"*": lambda visit: page(visit.path, "heron", f"/{len(endless.visits)}")})
    with portal.up("--delay", "0.2", endless.url()) as up:
        wait_until(lambda: portal.api("heron")["total"] >= 2)  # while the crawl goes on

        crawler = next(pid for pid, line in descendants(up.pid).items() if line.endswith("crawler"))
        os.kill(crawler, signal.SIGKILL)
        visits = len(endless.visits)
        wait_until(lambda: len(endless.visits) > visits + 2)

        children = descendants(up.pid)
        up.send_signal(signal.SIGINT)
        assert up.wait(5) == 0
        assert not any_running(children)
        printed = up.log.read_text()
    assert f"{portal.url}/" in printed
    assert "Traceback" not in printed
    assert re.search(r"Password: \S{16}", printed)

    with portal.up() as up:
        wait_until(lambda: portal.url in up.log.read_text() and len(descendants(up.pid)) >= 4)
        assert "Password" not in up.log.read_text()
        children = descendants(up.pid)
        up.kill()
        wait_until(lambda: not any_running(children), 10)


def test_a_crawl_beside_up_keeps_the_one_second_pause(portal, serve):
    site = serve({"/": page("Home", "", "/a", "/b"), "*": lambda visit: page(visit.path, "heron")})
    with portal.up(site.url()):
        portal.run("crawl", site.url())
        assert portal.api("heron")["total"] == 2
    assert len(site.paths) == len(set(site.paths))
    assert min(later.at - earlier.at for earlier, later in pairwise(site.visits)) >= 1


def test_the_demo_is_crawled_into_folders(portal):
    with portal.up("--demo"):
        wait_until(lambda: len(portal.api("jaguar")["folders"]) >= 3)
        wait_until(lambda: portal.rows("SELECT 1 FROM corpus_page WHERE standing = 1"))


def test_a_taken_port_gets_one_clear_line(portal):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        done = portal.run("up", "--port", taken.getsockname()[1], check=False)
    assert done.returncode != 0
    assert "already in use" in done.stderr.splitlines()[1]
