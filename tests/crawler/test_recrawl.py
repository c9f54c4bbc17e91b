from tests.support.servers import Reply, page

MONDAY = "Mon, 04 Jan 2021 10:00:00 GMT"


def conditional(header, validator, value):
    def reply(visit):
        if visit.headers.get(header) == value:
            return Reply(status=304)
        return Reply(page(validator, "marmot"), headers={validator: value})

    return reply


def test_a_refresh_asks_conditionally_and_follows_what_changed(portal, serve):
    site = serve(
        {
            "/": page("Home", "", "/tagged", "/dated", "/edited", "/removed", "/secret", "/freed"),
            "/robots.txt": "User-agent: *\nDisallow: /freed",
            "/tagged": conditional("if-none-match", "ETag", '"v1"'),
            "/dated": conditional("if-modified-since", "Last-Modified", MONDAY),
            "/edited": page("Edited", "heron"),
            "/removed": page("Removed", "heron"),
            "/secret": page("Secret", "heron"),
            "/freed": page("Freed", "otter"),
        }
    )
    portal.crawl(site.url())
    site.visits.clear()
    portal.crawl(site.url())
    assert site.visits == []

    dates = dict(portal.rows("SELECT address, crawled_at FROM corpus_page"))
    site.pages["/edited"] = page("Edited", "otter")
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /secret"
    del site.pages["/removed"]
    portal.crawl("--refresh", site.url())

    assert portal.found("heron") == []
    assert set(portal.found("otter")) == {site.url("/edited"), site.url("/freed")}
    assert "/secret" not in site.paths
    assert portal.rows("SELECT sum(count) FROM frontier_visitcount WHERE answer = 'unchanged'") == [
        (2,)
    ]
    assert set(portal.found("marmot")) == {site.url("/tagged"), site.url("/dated")}
    later = dict(portal.rows("SELECT address, crawled_at FROM corpus_page"))
    assert later[site.url("/tagged")] > dates[site.url("/tagged")]
    assert portal.rows("SELECT count(*) FROM corpus_response") == [(len(later),)]
