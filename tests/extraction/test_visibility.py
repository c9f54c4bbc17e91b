import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from portal.extraction.scripts import redirect_target
from portal.extraction.visibility import MAX_PASSAGES, can_hide, condense, hidden_text

WORDS = "one two three four"


def hidden(markup, *sheets):
    found = hidden_text(LexborHTMLParser(markup), sheets)
    assert hidden_text(LexborHTMLParser(markup), [condense(sheet) for sheet in sheets]) == found
    return found


STYLES = {
    "undisplayed": ["display:none", "DISPLAY : NONE !important", "visibility:/**/hidden"],
    "off_screen": [
        "position:absolute;left:-9999px",
        "text-indent:-100em",
        "margin:0 0 0 -2000px",
        "transform:translateX(-200vw)",
    ],
    "clipped": ["height:0;overflow:hidden", "clip:rect(1px,1px,1px,1px)", "clip-path:inset(50%)"],
    "transparent": ["opacity:0", "opacity:2%", "color:transparent", "filter:opacity(0)"],
    "tiny": ["font-size:0", "font:2pt Arial", "font-size:10%", "transform:scale(0)"],
    "colour": ["color:#fefefe", "background:#000", "color:navy;background:rgb(0 0 130)"],
}


@pytest.mark.parametrize(
    ("technique", "style"), [(name, style) for name, styles in STYLES.items() for style in styles]
)
def test_a_style_hides_alike_inline_embedded_and_linked(technique, style):
    expected = [(WORDS, technique, (), False)]
    assert hidden(f'<p style="{style}">{WORDS}</p>') == expected
    assert hidden(f"<style>#a{{{style}}}</style><p id=a>{WORDS}</p>") == expected
    assert hidden(f"<div><p class=a>{WORDS}</p></div>", f"h1, div > .a {{{style}}}") == expected


@pytest.mark.parametrize(
    ("markup", "css"),
    [
        (f"<p hidden>{WORDS}", ""),
        (f"<body bgcolor=ffffcc><font color='#FFFFCC'>{WORDS}</font>", ""),
        (f"<body text=red><table><tr><td bgcolor=red>{WORDS}", ""),
        (f"<marquee width=1 height=1>{WORDS}</marquee>", ""),
        (f"<div class=b><p class=a>{WORDS}", ".b{background:#123}.a{color:#123}"),
        (f"<p class=a>{WORDS}", ":root{--c:#222}body{background:var(--c)}.a{color:var(--c)}"),
        (f"<p class=a>{WORDS}", "@media screen and (min-width:1px){.a{display:none}}"),
        (f"<p class=a style='display:block'>{WORDS}", ".a{display:none!important}"),
        (f"<div class=col-md-8><p hidden>{WORDS}", ""),
        (f"<body class=has-menu><p hidden>{WORDS}", ""),
        (f"<p class=a>{WORDS}", "a:nonsense(,{color:red}){} .b:odd{display:none} .a{opacity:0}"),
    ],
)
def test_attributes_and_the_cascade_hide_text(markup, css):
    assert [passage.text for passage in hidden(markup, css)] == [WORDS]


@pytest.mark.parametrize(
    ("markup", "css"),
    [
        (f"<p class=a id=b>{WORDS}", "#b{display:block}.a{display:none}"),
        (f"<p class=a>{WORDS}", "@media print{.a{display:none}}"),
        (f"<p class=a>{WORDS}", "@media (max-width:600px){.a{display:none}}"),
        (f"<p class=a>{WORDS}", ".a::before{display:none}"),
        (f"<style media=print>p{{display:none}}</style><p>{WORDS}", ""),
        (f"<div class=b><p style='color:#fff'>{WORDS}", ".b{background:#024}"),
        (f"<div class=b><p style='color:#fff'>{WORDS}", ".b{background:url(sky.jpg)}"),
        (f"<p style='color:red;background:green'>{WORDS}", ""),
        (f"<ul style='font-size:0'><li style='font-size:14px'>{WORDS}", ""),
        (f"<font color=white><a href='http://b.example/'>{WORDS}</a></font>", ""),
    ],
)
def test_text_that_shows_is_not_hidden(markup, css):
    assert hidden(markup, css) == []


@pytest.mark.parametrize(
    ("markup", "css"),
    [
        (f"<nav><ul hidden><li>{WORDS}", ""),
        (f"<div role=tabpanel hidden>{WORDS}", ""),
        (f"<div class=cookieNotice hidden>{WORDS}", ""),
        (f"<div class=accordion><div><p hidden>{WORDS}", ""),
        (f"<span class=sr-only>{WORDS}", ".sr-only{position:absolute;left:-9999px}"),
        (f"<a href=#a>Open</a><div id=a hidden>{WORDS}", ""),
        (f"<div id=a hidden>{WORDS}</div><script>show('a')</script>", ""),
        (f"<div hidden>{WORDS}<button>OK</button>", ""),
        (f"<p class=a>{WORDS}", ".a{display:none}.a.on{display:block}"),
        (f"<p class=a>{WORDS}", ".a{display:none}@media (max-width:600px){.a{display:block}}"),
        (f"<li><p>{WORDS}", "li p{display:none}li:hover p{display:block}"),
        (f"<p class=a>{WORDS}", ".a{opacity:0;animation:appear 1s forwards}"),
    ],
)
def test_what_opens_or_is_read_aloud_is_honest(markup, css):
    assert [passage for passage in hidden(markup, css) if not passage.explained] == []


def test_a_long_passage_is_no_label_whatever_its_class():
    (passage,) = hidden(f"<p class=sr-only style='text-indent:-9999px'>{WORDS * 20}")
    assert not passage.explained


def test_nested_passages_come_once_with_their_links():
    markup = f"<div hidden>{WORDS} <p style='opacity:0'><a href='//b.example/'>five</a></div>"
    assert hidden(markup) == [(f"{WORDS} five", "undisplayed", ("//b.example/",), False)]


def test_a_link_is_hidden_if_all_of_its_text_is():
    markup = "<a href='//b.example/'><font color=white>pills</font></a>"
    assert hidden(markup) == [("pills", "colour", ("//b.example/",), False)]


def test_passages_are_bounded():
    assert len(hidden(f"<p hidden>{WORDS}</p>" * 5000)) == MAX_PASSAGES


def test_brackets_nested_without_end_are_read():
    assert hidden(f"<p class=a>{WORDS}", ".a{display:none}.b{color:" + "(" * 5000)


def test_a_sheet_can_hide_only_in_pages_that_name_its_classes():
    assert not can_hide("p{color:#333;margin:0}")
    assert can_hide(".promo{display:none}", b"<p class=promo>")
    assert not can_hide(".promo{display:none}", b"<p class=note>")


CSS_PIECES = [
    ".a", "p", "{", "}", "(", ")", "[", ";", ":", ",", "@media", "display", "none", "color", "rgb(",
    "hsl(", "1e999", "-9", "%", "px", "var(--a)", "\\", '"', "!important", "font-size", "opacity",
    "background", "url(", "/*", "clip", "rect(", "lab(", "nan",
]  # fmt: skip


@given(st.lists(st.sampled_from(CSS_PIECES), max_size=30).map("".join))
def test_no_style_breaks_the_reading_or_changes_the_tree(css):
    tree = LexborHTMLParser(f"<p class=a style='color:{css}'>{WORDS}<style>.a{{{css}</style>")
    before = tree.html
    hidden_text(tree, [css, condense(css)])
    assert tree.html == before


@pytest.mark.parametrize(
    ("script", "redirects"),
    [
        ("window.location = 'http://b.example/'", True),
        ("var u='http://b.'+'example/';location.replace(u)", True),
        ("function go(){top.location.href='http://b.example/'} setTimeout(go, 100)", True),
        ("if (document.referrer) location.assign('http://b.example/')", True),
        ("function go(){location.href='http://b.example/'}", False),
        ("if (isPhone) location='http://b.example/'", False),
        ("b.onclick=function(){location='http://b.example/'}", False),
        ("setTimeout(function(){location='http://b.example/'}, 60000)", False),
        ("// location='http://b.example/'", False),
    ],
)
def test_a_script_redirects_if_it_does_so_at_once_for_everyone(script, redirects):
    target = redirect_target(LexborHTMLParser(f"<script>{script}</script>"))
    assert target == ("http://b.example/" if redirects else None)
