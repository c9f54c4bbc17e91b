"""robots.txt, pauses and the guard, seen from real servers. One crawl serves many tests."""

import time
from email.utils import formatdate
from itertools import pairwise
from types import SimpleNamespace

import pytest

from tests.support.servers import LocalSite, Reply, page, redirect

TEXT = {"Content-Type": "text/plain"}


def robots(text):
    return Reply(text, headers=TEXT)


def gaps(*sites):
    times = sorted(visit.at for site in sites for visit in site.visits)
    return [later - earlier for earlier, later in pairwise(times)]


def busy_once(status, retry_after):
    answered = []

    def reply(visit):
        answered.append(visit)
        if len(answered) > 1:
            return page("Back")
        return Reply(status=status, headers={"Retry-After": retry_after()})

    return reply


@pytest.fixture(scope="module")
def web(new_portal):
    web = SimpleNamespace()

    def site(name, pages, host=None, **options):
        setattr(web, name, LocalSite(pages, name=f"{host or name}.localhost", **options))

    three = {"/": page("Home", "", "/a", "/b"), "/a": page("A"), "/b": page("B")}
    site("outsider", three)
    web.intranet = LocalSite(three, address="127.0.0.2")
    site("ruled", three | {"/robots.txt": robots("\ufeffUser-agent: BorealBot\rDisallow: /a\r")})
    site(
        "moved",
        three
        | {"/robots.txt": redirect("/rules"), "/rules": robots("User-agent: *\nDisallow: /a")},
    )
    site("forbidding", three | {"/robots.txt": Reply("User-agent: *\nDisallow: /", 403)})
    site("failing", three | {"/robots.txt": Reply(status=500)})
    site("huge", three | {"/robots.txt": robots("User-agent: *\nDisallow: /a\n" + "#\n" * 10**6)})
    delay = {"/robots.txt": robots("User-agent: *\nCrawl-delay: 0.4")}
    site("paced", three | delay)
    site("paced_neighbour", three | delay, host="paced")
    site("patient", three | {"/robots.txt": robots("User-agent: *\nCrawl-delay: 999999")})
    site("seconds", {"/": busy_once(429, lambda: "3")})
    site("dated", {"/": busy_once(503, lambda: formatdate(time.time() + 4, usegmt=True))})
    site("closed", {"/": Reply(status=429, headers={"Retry-After": "3600"})})
    site("slow", {"*": Reply(status=404, seconds=0.7), "/": Reply(page("Slow"), seconds=0.7)})
    site(
        "lame",
        three
        | {
            "/": page("Home", "", "/bad", "/a"),
            "/bad": Reply(status=503),
            "/a": page("A", "", "/b"),
        }
        | delay,
    )
    site(
        "in_maintenance",
        {
            "/": page("Home", "", *map(str, range(90))),
            "/robots.txt": "",
            "/sitemap.xml": "",
            "*": Reply(status=502),
        },
    )
    site("dead", {})
    web.dead.close()
    site(
        "leading_out",
        {
            "/robots.txt": robots(f"Sitemap: {web.intranet.url('/map.xml')}"),
            "/": page("Out", "", web.outsider.url(), "/away", "/inside", "/file"),
            "/away": redirect(web.outsider.url("/a")),
            "/inside": redirect(web.intranet.url()),
            "/file": redirect("file:///etc/hostname"),
        },
    )
    site("rules_inside", three | {"/robots.txt": redirect(web.intranet.url("/robots.txt"))})
    sites = list(vars(web).values())
    web.portal = new_portal()
    web.report = web.portal.crawl(
        *(s.url() for s in sites if s not in (web.outsider, web.intranet))
    )
    yield web
    for each in sites:
        each.close()


@pytest.mark.parametrize("name", ["ruled", "moved", "huge"])
def test_what_robots_txt_forbids_is_never_asked_for(web, name):
    site = getattr(web, name)
    assert site.paths[0] == "/robots.txt"
    assert site.paths.count("/robots.txt") == 1
    assert "/a" not in site.paths
    assert web.portal.state(site.url("/a")) == ("robots", "robots")
    assert web.portal.state(site.url("/b"))[0] == "indexed"


def test_inspect_quotes_the_line_that_forbids(web):
    assert "line 2: Disallow: /a" in web.portal.inspect(web.ruled.url("/a"))["reason"]


def test_a_robots_txt_that_answers_4xx_allows_everything(web):
    assert web.portal.state(web.forbidding.url("/a"))[0] == "indexed"


def test_a_robots_txt_that_answers_5xx_puts_the_site_off(web):
    assert set(web.failing.paths) == {"/robots.txt"}
    assert web.portal.state(web.failing.url())[0] == "queued"
    assert f"failing.localhost:{web.failing.port} is put off" in web.report


def test_crawl_delay_holds_between_all_requests_to_a_host(web):
    assert len(web.paced.visits) == len(web.paced_neighbour.visits) == 5
    assert min(gaps(web.paced, web.paced_neighbour)) >= 0.4


def test_a_very_long_crawl_delay_is_left_to_the_frontier(web):
    assert web.patient.paths == ["/robots.txt"]
    assert f"patient.localhost:{web.patient.port} is put off" in web.report


@pytest.mark.parametrize("name", ["seconds", "dated"])
def test_a_busy_host_is_left_alone_until_the_time_that_it_names(web, name):
    site = getattr(web, name)
    first, second = (visit.at for visit in site.visits if visit.path == "/")
    assert second - first >= 3
    assert web.portal.state(site.url())[0] == "indexed"


def test_a_long_retry_after_is_reported_and_not_waited_for(web):
    assert web.closed.paths.count("/") == 1
    assert web.portal.state(web.closed.url()) == ("queued", "busy")
    assert "come back later (HTTP 429)" in web.report


def test_one_url_that_is_always_busy_does_not_starve_its_site(web):
    assert web.portal.state(web.lame.url("/b"))[0] == "indexed"


def test_a_host_that_fails_everywhere_is_soon_left_alone(web):
    assert len(web.in_maintenance.visits) < 45


def test_a_slow_host_is_asked_more_slowly(web):
    assert min(gaps(web.slow)) >= 3 * 0.7


def test_a_dead_host_is_reported_and_holds_up_no_other(web):
    assert "refused the connection" in web.report
    assert web.ruled.visits[-1].at < web.failing.visits[-1].at


def test_nothing_leads_the_crawler_off_its_sites(web):
    assert (web.outsider.connections, web.intranet.connections) == (0, 0)
    assert web.portal.state(web.leading_out.url("/file")) == ("error", "bad_redirect")
    assert set(web.rules_inside.paths) == {"/robots.txt"}


def test_requests_name_the_bot_and_carry_nothing_else(web):
    headers = web.ruled.visits[-1].headers
    assert "BorealBot/" in headers["user-agent"]
    assert headers["user-agent"].endswith("/bot)")
    assert not headers.keys() & {"cookie", "referer", "authorization"}
