import pytest

from portal.extraction.documents import extract


def read(markup):
    return extract("https://example.org/", markup.encode(), {"content-type": "text/html"})


def prose(word, paragraphs=1):
    sentence = f"The {word} came in over the flats while the boats waited for the turn of the day. "
    return f"<p>{sentence * 3}</p>" * paragraphs


def links(word, count):
    return "".join(f'<li><a href="/{n}">{word} number {n}</a>' for n in range(count))


@pytest.mark.parametrize(
    "furniture",
    [
        "<nav>{}</nav>",
        "<footer>{}</footer>",
        "<aside>{}</aside>",
        '<div role="navigation">{}</div>',
        '<div class="left sphinxsidebar">{}</div>',
        '<div id="cookieBanner">{}</div>',
        "<div hidden>{}</div>",
    ],
)
def test_furniture_goes_to_the_margins(furniture):
    page = read(f"<h1>Tides</h1>{prose('tide', 3)}{furniture.format(prose('clutter'))}")
    assert "clutter" in page.margins
    assert "clutter" not in page.text
    assert page.text.count("tide") == 9


def test_comments_longer_than_the_article_are_still_comments():
    page = read(
        f"<article>{prose('tide', 2)}</article><div id=comments>{prose('clutter', 9)}</div>"
    )
    assert "tide" in page.text
    assert "clutter" not in page.text


@pytest.mark.parametrize(
    "wrapper",
    [
        '<div class="layout-sidebar">{}</div>',
        "<form>{}</form>",
        '<article class="post tag-social">{}</article>',
        "<nav>{}</nav>",
    ],
)
def test_a_wrapper_named_like_furniture_keeps_its_text(wrapper):
    assert read(wrapper.format(prose("tide", 3))).text.count("tide") == 9


def test_an_article_is_found_without_any_telling_markup():
    page = read(f"""<div><ul>{links("Section", 30)}</ul></div><div class=a><h1>Tides</h1>
        <div>By Ann, 3 May</div><div class=b>{prose("tide", 8)}<ul>{links("Other", 3)}</ul></div>
        </div><div class=c>{prose("clutter")}</div>""")
    assert page.text.startswith("Tides\nThe tide")
    assert not any(word in page.text for word in ("Section", "Ann", "Other", "clutter"))


def test_an_articles_header_keeps_its_title():
    page = read(f"<article><header><h1>Tides</h1><p>By Ann</header>{prose('tide')}</article>")
    assert (page.headings, page.margins) == (["Tides"], "By Ann")


def test_a_manual_keeps_its_short_sections_code_tables_and_definitions():
    page = read(f"""<main><h1>Manual</h1>
        <section id="cookies"><h2>Cookies</h2>{prose("jar")}</section>
        <section id="menu"><h2>Menu</h2>{prose("tide", 20)}<pre>x = <a href=f>f</a>()</pre>
        <table><tr><td><a href=g>g</a></table><dl><dt><a href=h>h</a><dd>Height</dl>
        <aside class="footnote">A note.</aside></section></main>""")
    assert page.margins == ""


def test_a_table_of_contents_is_the_text_of_an_index_page():
    page = read(
        f"<h1>Manual</h1><div>{prose('tide', 3)}</div><ul class=toc>{links('Part', 60)}</ul>"
    )
    assert page.margins == ""


def test_a_home_page_keeps_all_its_teasers():
    teasers = "".join(f"<div><h2><a href={n}>Story</a></h2>{prose(n)}</div>" for n in range(6))
    assert read(f"<nav>Home</nav>{teasers}").margins == "Home"
