import pytest

from portal.corpus.models import Page, Standing
from portal.corpus.standing import set_standing
from portal.search.views import hiding
from tests.support import mercury as mercury_pages
from tests.support.corpus import add_pages, add_texts

URL = "https://a.example/docs/otter"
BUSY_PAGE = """<html><head><title>Otters</title><base href="/base/">
<link rel="stylesheet" href="https://cdn.example/a.css"><style>p { color: red }</style></head>
<body onload="go()"><nav class="masthead" id="q"><a href="next" target="_top">Next</a></nav>
<h1 style="background: url(https://cdn.example/b.png)">The <b>otter</b> &lt;swims&gt;</h1>
<p title='a > "otter"'>Otters eat fish. <a href="javascript:go()">Go</a></p><script>go()</script>
<img src="https://cdn.example/c.png" alt="A portrait"><iframe src="https://cdn.example/"></iframe>
<form action="/send"><input name="a"><button>Send</button></form><video src="d.mp4"></video>
<svg><image href="https://cdn.example/e.png"/></svg><object data="f.pdf"></object>"""


def test_a_cached_copy_keeps_the_text_and_marks_the_words(visit):
    add_pages({URL: BUSY_PAGE})
    page = visit("/search", q="otter").follow("a", "Cached copy")
    assert page.texts(".copy") == ["Next The otter <swims> Otters eat fish. Go A portrait"]
    assert page.texts(".copy mark") == ["otter", "Otters"]
    assert page.tree.css_first("main time").attrs["datetime"]


def test_a_cached_copy_can_run_send_and_load_nothing(visit):
    add_pages({URL: BUSY_PAGE})
    page = visit("/cached", url=URL)
    elements = page.tree.css(".copy *")
    assert {node.tag for node in elements} == {"div", "a", "h1", "b", "p"}
    assert {item for node in elements for item in node.attributes.items()} == {
        ("id", "copy-q"),
        ("href", "https://a.example/base/next"),
        ("rel", "nofollow noreferrer"),
    }
    assert not page.tree.css("script, form")
    assert page.response["Content-Security-Policy"].startswith("sandbox; default-src 'none'")


def test_links_within_a_cached_copy_stay_in_it(visit):
    add_pages({URL: '<a href="#diet">Diet</a><h2 id="diet">Otters eat fish</h2>'})
    tree = visit("/cached", url=URL).tree
    assert tree.css_first(tree.css_first(".copy a").attrs["href"]).tag == "h2"


def test_a_phrase_is_marked_across_tags(visit):
    add_pages({URL: "<p>The sea <em>otter</em> floats.</p>"})
    page = visit("/cached", url=URL, q='"sea otter"')
    assert page.texts(".copy mark") == ["sea", "otter"]
    assert page.texts(".copy em") == ["otter"]


def test_a_cached_copy_is_read_in_its_own_encoding(visit):
    headers = {"content-type": "text/html; charset=windows-1252"}
    add_pages({URL: "<p>La loutre d’Europe a été vue.".encode("cp1252")}, headers=headers)
    assert visit("/cached", url=URL).texts(".copy") == ["La loutre d’Europe a été vue."]


def test_a_file_is_shown_as_its_extracted_text(visit):
    add_texts([(URL, "Notes", "An otter <b>\nA second line")])
    assert visit("/cached", url=URL, q="otter").texts(".copy p") == [
        "An otter <b>",
        "A second line",
    ]


def test_a_noarchive_page_has_no_cached_copy(visit):
    add_pages({URL: '<meta name="robots" content="noarchive"><p>A private otter.'})
    page = visit("/search", q="otter")
    assert page.urls == [URL]
    assert "Cached copy" not in page.text
    assert visit("/cached", url=URL).response.status_code == 404


@pytest.mark.parametrize("path", ["/cached", "/why", "/addresses"])
def test_nothing_is_shown_of_a_banned_page(visit, path):
    add_pages({URL: "<p>An otter."})
    assert visit(path, url=URL, q="otter").response.status_code == 200
    set_standing([Page.objects.get().pk], Standing.BANNED)
    assert visit(path, url=URL, q="otter").response.status_code == 404


def test_a_result_lists_its_other_addresses(visit):
    url, title, text = next(mercury_pages.texts())
    add_texts([(url, title, text), ("https://copy.example/", title, text)])
    page = visit("/search", q="mercury")
    others = page.follow("a", "1 other address").tree.css("main li a")
    assert {*page.urls, *(link.attrs["href"] for link in others)} == {url, "https://copy.example/"}


def test_similar_pages_share_the_topic_whatever_the_address(mercury, visit):
    url = "https://wiki.example/Hg_(element)?a=1&b=2"
    add_texts([(url, "Quicksilver", "A liquid metal from cinnabar. The vapour causes poisoning.")])
    similar = visit("/search", q="quicksilver").follow("a", "Similar pages")
    assert similar.urls[0].startswith("https://lab.example/")


def test_why_this_result_shows_points_that_add_up_to_the_score(mercury):
    page = mercury.follow("a", "Why this result?")
    points = [float(text) for text in page.texts("tbody td:last-child")]
    assert len(points) > 1
    assert sum(points) == pytest.approx(float(page.texts("tfoot td")[0]), abs=0.005 * len(points))


def test_a_site_is_hidden_for_one_visitor_and_shown_again(mercury, visit, client):
    back = client.post("/hidden/change", {"hide": "sky.example", "search": "q=mercury"}).url
    page = visit(back)
    assert "sky.example is now hidden" in page.text
    assert page.total == 12 + 9
    assert page.follow("a", "1 site is hidden").texts("main th") == ["sky.example"]
    assert client.get("/api/search?q=mercury").json()["total"] == mercury.total

    client.post("/hidden/change", {"show": "sky.example"})
    assert visit("/search", q="mercury").total == mercury.total


def test_a_full_list_of_hidden_sites_refuses_more_and_loses_none(visit, client):
    sites = [f"{'a' * 200}.{number}.example" for number in range(20)]
    statuses = [client.post("/hidden/change", {"hide": site}).status_code for site in sites]
    kept = statuses.count(302)
    assert statuses[-1] == 400
    assert len(client.cookies[hiding.COOKIE].OutputString()) < 4096
    assert visit("/hidden").texts("main th") == sorted(sites[:kept])
