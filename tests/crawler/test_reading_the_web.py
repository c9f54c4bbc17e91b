"""Discovery, directives, traps and odd answers, from a real server. One crawl serves many tests."""

import gzip
import re

import pytest

from portal.extraction.limits import MAX_BODY_BYTES
from tests.support.servers import LocalSite, Reply, page, redirect

XML = {"Content-Type": "application/xml"}


def robots_meta(content, name="robots"):
    return f'<meta name="{name}" content="{content}">'


def endless(visit):
    if visit.path.startswith("/loop/"):
        return page("Loop", "", "again/", "more/", "1/")
    if month := re.fullmatch(r"/calendar\?month=(-?\d+)", visit.path):
        return page("Calendar", "", *(f"?month={int(month[1]) + step}" for step in (-1, 1)))
    if hop := re.fullmatch(r"/hop/(\d+)", visit.path):
        return redirect(f"/hop/{int(hop[1]) + 1}")
    if chapter := re.fullmatch(r"/chapter/(\d+)", visit.path):
        return page(f"Chapter {chapter[1]}", "", f"/chapter/{min(int(chapter[1]) + 1, 40)}")
    if visit.path.startswith("/found/"):
        return page(visit.path)
    return Reply(status=404)


def pages_of(site):
    def urlset(path):
        return f"<urlset><url><loc>{site.url(path)}</loc></url></urlset>"

    index = f"<sitemapindex><sitemap><loc>{site.url('/part.gz')}</loc></sitemap></sitemapindex>"
    feed = f"<rss><channel><item><link>{site.url('/found/feed')}</link></item></channel></rss>"
    linked = {
        "/based": page("Based", "", "base", head='<base href="/found/">'),
        "/frames": '<frameset><frame src="/found/frame"></frameset>',
        "/map": page(
            "Map", '<map><area href="/found/area"></map>', "http://[", "/found/after-broken"
        ),
        "/refresh": page(
            "Moved", head='<meta http-equiv="refresh" content="0; url=/found/refresh">'
        ),
        "/old": redirect("/found/redirect"),
        "/here": redirect("/there"),
        "/found/session": redirect("/found/session;jsessionid=F00"),
        "/odd": Reply(status=999),
        "/accent": redirect("/found/caf\xe9"),
        "/noindex": page("Hidden", "", "/found/noindex", head=robots_meta("NoIndex")),
        "/nofollow": page("Cul-de-sac", "", "/never", head=robots_meta("nofollow", "BorealBot")),
        "/none": Reply(page("None", "", "/never"), headers={"X-Robots-Tag": "borealbot: NONE"}),
        "/for-others": page("Others", head=robots_meta("noindex", "otherbot")),
        "/app": '<title>App</title><div id="root"></div><script src="/app.js"></script>',
        "/video": Reply(b"\0" * 500_000, headers={"Content-Type": "video/mp4"}),
        "/photo.jpg": Reply(b""),
        "/gzip": Reply(gzip.compress(page("Zipped", "marmot").encode()), headers=GZIP),
        "/bomb": Reply(gzip.compress(b" " * (MAX_BODY_BYTES + 1)), headers=GZIP),
        "/enormous": Reply("x", headers={"Content-Length": MAX_BODY_BYTES + 1}),
        "/cut": Reply(page("Cut"), headers={"Content-Length": 9999}),
        "/latin": Reply(page("Été", "élève").encode("latin-1"), headers=LATIN),
        "/private": Reply(status=403),
    }
    traps = ["/loop/", "/calendar?month=0", "/hop/0", "/chapter/1"]
    spellings = ["/found/once", "/x/../found/once#top", "/found/%6Fnce?utm_source=mail"]
    alternate = '<link rel="alternate" type="application/rss+xml" href="/feed">'
    return linked | {
        "/": page("Home", "", *linked, *traps, *spellings, head=alternate),
        "/there": redirect("/here"),
        "/robots.txt": f"Sitemap: {site.url('/index.xml')}\nSitemap: {site.url('/list.txt')}",
        "/sitemap.xml": Reply(urlset("/found/sitemap"), headers=XML),
        "/index.xml": Reply(index, headers=XML),
        "/part.gz": Reply(gzip.compress(urlset("/found/gzip").encode()), headers=ARCHIVE),
        "/list.txt": Reply(site.url("/found/text"), headers={"Content-Type": "text/plain"}),
        "/feed": Reply(feed, headers=XML),
        "*": endless,
    }


GZIP = {"Content-Encoding": "gzip"}
ARCHIVE = {"Content-Type": "application/gzip"}
LATIN = {"Content-Type": "text/html; charset=iso-8859-1"}


@pytest.fixture(scope="module")
def site(new_portal):
    site = LocalSite()
    site.pages = pages_of(site)
    site.portal = new_portal()
    site.report = site.portal.crawl(site.url())
    yield site
    site.close()


@pytest.mark.parametrize(
    "way",
    [
        *("base", "frame", "area", "after-broken", "refresh", "redirect", "noindex"),
        *("sitemap", "gzip", "text", "feed", "once", "session", "caf%E9"),
    ],
)
def test_a_page_is_found_and_fetched_once(site, way):
    assert site.portal.state(site.url(f"/found/{way}"))[0] == "indexed"
    assert site.paths.count(f"/found/{way}") == 1


@pytest.mark.parametrize(
    ("path", "state", "reason"),
    [
        ("/refresh", "redirect", "redirect"),
        ("/here", "redirect", "redirect"),
        ("/noindex", "noindex", "noindex"),
        ("/none", "noindex", "noindex"),
        ("/nofollow", "indexed", ""),
        ("/never", "unknown", ""),
        ("/for-others", "indexed", ""),
        ("/app", "unsupported", "needs_javascript"),
        ("/video", "unsupported", "unsupported"),
        ("/photo.jpg", "unsupported", "extension"),
        ("/bomb", "refused", "too_large"),
        ("/enormous", "refused", "too_large"),
        ("/cut", "error", "broken_answer"),
        ("/odd", "error", "broken_answer"),
        ("/private", "error", "denied"),
    ],
)
def test_every_url_has_a_state_and_a_reason(site, path, state, reason):
    assert site.portal.state(site.url(path)) == (state, reason)


def test_compressed_and_legacy_text_is_searchable(site):
    assert set(site.portal.found("marmot OR eleve")) == {site.url("/gzip"), site.url("/latin")}


@pytest.mark.parametrize(("trap", "most"), [("/loop/", 50), ("/calendar", 70), ("/hop/", 40)])
def test_a_trap_ends_early_and_is_reported(site, trap, most):
    assert 0 < sum(path.startswith(trap) for path in site.paths) <= most
    assert "crawler trap" in site.report


def test_a_long_chain_of_chapters_is_not_a_trap(site):
    assert site.portal.state(site.url("/chapter/40"))[0] == "indexed"
