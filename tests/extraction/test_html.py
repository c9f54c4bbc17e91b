import pytest

from portal.extraction.document import HiddenText, Link, Refresh
from portal.extraction.documents import extract

URL = "https://example.org/guide/page.html?v=1"


def read(markup, url=URL, stylesheets=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return extract(url, markup.encode(), {"content-type": "text/html"} | headers, stylesheets or {})


def test_a_page_gives_its_title_description_headings_and_emphasis():
    page = read("""<title> Tides &amp;\n currents </title>
        <meta name="Description" content="When the sea turns"><meta name=keywords content="sea">
        <nav><h2>Menu</h2><b>Shop</b></nav>
        <h1>Tides</h1><p>The <strong>spring <em>tide</em></strong> <img alt="A chart">rises.""")
    assert (page.title, page.description) == ("Tides & currents", "When the sea turns")
    assert (page.keywords, page.alt_texts) == ("sea", ["A chart"])
    assert page.headings == ["Tides"]
    assert page.emphasis == ["tide", "spring tide"]
    assert (page.text, page.margins) == ("Tides\nThe spring tide rises.", "Menu\nShop")


@pytest.mark.parametrize(
    ("markup", "title"),
    [
        ("<title> </title><h2>Tides</h2>", "Tides"),
        ("<svg><title>Icon</title></svg><h1>Tides</h1>", "Tides"),
        ("<p>Tides", ""),
    ],
)
def test_the_first_heading_stands_in_for_a_title(markup, title):
    assert read(markup).title == title


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<table><tr><td>high<td>tide</table>", "high\ntide"),
        ("<div>high<p>spring</p>tide</div>", "high\nspring\ntide"),
        ("high<br>tide", "high\ntide"),
        ("<a href=a>high</a><a href=b>tide</a>", "high tide"),
        ("<b>T</b>i<span>d</span><wbr>e&shy;s", "Tides"),
        ("<b>high</b> <i>tide</i>&nbsp;now", "high tide now"),
        ("ti<script>x</script><style>y</style><!-- z --><template>w</template>de", "tide"),
        ("<svg><style>y</style><text>tide</text></svg><iframe><p>x</iframe>", "tide"),
        ("<math><mi>x</mi><annotation>\\tex</annotation></math>", "x"),
        ('<h2>Tides<a class="headerlink" href="#tides">¶</a></h2>', "Tides"),
    ],
)
def test_words_are_neither_glued_nor_split_and_code_is_no_text(markup, text):
    page = read(markup)
    assert (page.text, page.margins) == (text, "")


def test_an_empty_script_element_does_not_swallow_an_xhtml_page():
    markup = '<html><head><script src="a.js"/></head><body><p>Tides</p></body></html>'
    assert read(markup, content_type="application/xhtml+xml").text == "Tides"


def test_links_come_from_anchors_areas_frames_and_refresh():
    page = read("""<base href="/docs/"><meta http-equiv="Refresh" content="5; URL='next'">
        <a href=" a.html#top ">First <b>one</b></a> <a href="b"><img alt="Logo"></a>
        <a href="c"><h3>Card</h3><p>teaser</p></a>
        <map><area href="d" alt="North"></map><iframe src="e"></iframe>""")
    found = [(link.url.removeprefix("https://example.org/docs/"), link.text) for link in page.links]
    assert found == [
        ("a.html", "First one"),
        ("b", "Logo"),
        ("c", "Card teaser"),
        ("d", "North"),
        ("e", ""),
        ("next", ""),
    ]
    assert page.refresh == Refresh("https://example.org/docs/next", 5)
    assert read("<frameset><frame src=/f></frameset>").links == [Link("https://example.org/f", "")]


def test_broken_repeated_and_same_page_links_cost_only_themselves():
    page = read("""<a href="http://[">x</a><a href="mailto:a@b">x</a><a href="javascript:f">x</a>
        <a href>x</a><a href="#top">x</a><a href="page.html?v=1#end">x</a>
        <a href="?v=2">on</a><a href="?v=2#end">on</a><a href="?v=2">next</a>""")
    address = "https://example.org/guide/page.html?v=2"
    assert page.links == [Link(address, "on"), Link(address, "next")]


def test_the_same_reference_leads_elsewhere_from_another_page():
    markup = '<a href="?p=2">2</a><a href="x">x</a>'
    read(markup, "https://example.org/a/one")
    assert [link.url for link in read(markup, "https://example.org/a/two?to=/b/").links] == [
        "https://example.org/a/two?p=2",
        "https://example.org/a/x",
    ]


@pytest.mark.parametrize(
    ("rel", "endorsed"),
    [("NoFollow", False), ("noopener ugc", False), ("sponsored", False), ("noopener", True)],
)
def test_some_relations_withhold_endorsement(rel, endorsed):
    assert read(f'<a href=x rel="{rel}">x</a>').links[0].endorsed is endorsed


def test_a_long_anchor_text_is_cut_between_words():
    assert read(f"<a href=x>{'word ' * 500}</a>").links[0].text == " ".join(["word"] * 40)


@pytest.mark.parametrize(
    ("markup", "link", "canonical"),
    [
        ('<link rel="Canonical" href="/a">', "", "https://example.org/a"),
        ("", '</s,t>; rel=preload, </b>; title="x, y"; rel="canonical"', "https://example.org/b"),
        ('<link rel=canonical href="file:///a">', "", None),
        ("<link rel=canonical href=/a><link rel=canonical href=/b>", "", None),
        ("<div><link rel=canonical href=/a></div>", "", None),
    ],
)
def test_the_canonical_address_comes_from_the_head_or_the_header(markup, link, canonical):
    assert read(markup, link=link).canonical == canonical


def test_feeds_and_the_style_sheets_in_force_are_found():
    page = read("""<link rel=alternate type="application/atom+xml" href=/feed>
        <link rel=alternate hreflang=fr href=/fr><link rel=stylesheet href=/a.css>
        <link rel=stylesheet media=print href=/b.css><link rel=stylesheet disabled href=/c.css>
        <link rel="alternate stylesheet" href=/d.css>""")
    assert page.feeds == ["https://example.org/feed"]
    assert page.stylesheets == ["https://example.org/a.css"]


def test_hidden_text_is_found_with_the_linked_sheets_and_its_links_are_resolved():
    markup = "<link rel=stylesheet href=/a.css><p>Hi<p class=x>cheap blue pills <a href=/p>here</a>"
    page = read(markup, stylesheets={"https://example.org/a.css": ".x{display:none}"})
    [hidden] = page.hidden
    assert hidden == HiddenText(
        "cheap blue pills here", hidden.technique, ("https://example.org/p",)
    )


@pytest.mark.parametrize(
    ("markup", "header", "directives"),
    [
        ('<meta name="ROBOTS" content="NoIndex,NOARCHIVE">', "", {"noindex", "noarchive"}),
        ('<meta name="BorealBot" content="none">', "", {"noindex", "nofollow"}),
        ('<meta name="googlebot" content="noindex">', "", set()),
        ('<meta name=robots content="max-image-preview: none">', "", set()),
        ('<meta name=robots content="max-snippet:0">', "", {"nosnippet"}),
        ("<meta name=robots content=nofollow>", "NoSnippet", {"nofollow", "nosnippet"}),
        ("", "otherbot: noindex, nofollow", set()),
        ("", "otherbot: noindex\nnoarchive", {"noarchive"}),
        ("", "otherbot: nofollow, BorealBot: noindex", {"noindex"}),
        ("", "unavailable_after: Friday, 25-Jun-10 15:00:00 PST, noarchive", {"noarchive"}),
    ],
)
def test_directives_hold_when_general_or_addressed_to_us(markup, header, directives):
    assert read(markup, x_robots_tag=header).directives == directives


@pytest.mark.parametrize(
    ("markup", "needs"),
    [
        ('<div id="app"></div><script src="app.js"></script>', True),
        ("<noscript>Please enable JavaScript.</noscript><script src=a.js></script>", True),
        ("<nav><a href=/>Home</a></nav><div id=app></div><script src=a.js></script>", True),
        ("<div>Loading…</div><script src=a.js></script>", True),
        ("<p>Open on Sundays.</p><script src=a.js></script>", False),
        ("<h1>JavaScript</h1><p>A language for the web.</p><script src=a.js></script>", False),
        ('<script type="application/ld+json">{}</script>', False),
        ("", False),
    ],
)
def test_a_page_that_is_empty_without_javascript_says_so(markup, needs):
    assert read(markup).needs_javascript is needs


@pytest.mark.parametrize(
    "markup",
    [
        "<title>404 Not Found</title>",
        "<title>Page not found | Acme</title><p>Try the search.",
        "<title>Acme</title><h1>Oops! That page can’t be found.</h1>",
        "<title>Acme</title><h1>Acme</h1><h2>Error 404</h2>",
        "<p>Sorry, the page you are looking for does not exist. Go home.",
        "<title>Erreur 404 : page introuvable</title>",
        "<h1>Désolé, cette page n'existe pas</h1>",
        "<h1>Seite nicht gefunden</h1>",
        "<h1>Página no encontrada</h1>",
        "<h1>Страница не найдена</h1>",
        "<h1>ページが見つかりません</h1>",
    ],
)
def test_a_not_found_notice_is_recognised(markup):
    assert read(markup).says_not_found


@pytest.mark.parametrize(
    "markup",
    [
        "<title>How to fix a 404 Not Found error</title><p>Check the address.",
        "<title>Peugeot 404</title><p>A car.",
        "<title>Room 404</title><p>The key was not found.",
        "<title>Rooms - 404</title><h1>Room 404</h1><p>A double room with a view.",
        "<title>Statuses</title><h1>Statuses</h1><h2>200 OK</h2><h2>404 Not Found</h2>",
        "<title>404 Not Found</title><p>" + "This status means that the server has no page. " * 20,
    ],
)
def test_a_page_about_errors_is_no_notice(markup):
    assert not read(markup).says_not_found
