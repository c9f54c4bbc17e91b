"""Turning a demo site into the files that it serves."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from portal.operations.demo.pdf import simple_pdf
from portal.operations.demo.sites import DemoPage, DemoSite

HTML = "text/html; charset=utf-8"

_LINK = re.compile(r"\[([^]]+)]\((?:([\w-]+):)?(/[^)]*)\)")
_FOOTERS = {
    "en": "A sample site, made to try the Boréal search portal.",
    "fr": "Un site d’exemple, fait pour essayer le portail de recherche Boréal.",
}
_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="stylesheet" href="/style.css">{feed}
</head>
<body>
<header><nav><a href="/">{site}</a></nav></header>
<main>
<h1>{title}</h1>
{content}
</main>
<footer>{footer}</footer>
</body>
</html>
"""
_FEED_LINK = '\n<link rel="alternate" type="application/rss+xml" href="/feed.xml">'
_STYLE = """body {{ margin: 0; font: 1.1rem/1.6 Georgia, serif; color: #222; background: #fff }}
header, main, footer {{ padding: 1rem max(1rem, 50% - 20rem) }}
header {{ background: {colour} }}
header a {{ color: #fff; font-weight: bold; text-decoration: none }}
h1, h2, main a {{ color: {colour} }}
h1 {{ line-height: 1.2 }}
footer {{ color: #666; font-size: .9rem }}
"""


class File(NamedTuple):
    media_type: str
    body: bytes


def origin(host: str, port: int) -> str:
    return f"http://{host}.localhost:{port}"


def files(host: str, site: DemoSite, port: int) -> dict[str, File]:
    """By path."""
    served = {"/": _html(site, DemoPage(site.name, site.introduction, _contents(site)), port)}
    for path, page in site.pages.items():
        if path.endswith(".pdf"):
            served[path] = File("application/pdf", simple_pdf(page.title, page.text.split("\n\n")))
        else:
            served[path] = _html(site, page, port)
    for path, media_type, text in _other_files(origin(host, port), site):
        served[path] = File(f"{media_type}; charset=utf-8", text.encode())
    return served


def _html(site: DemoSite, page: DemoPage, port: int) -> File:
    blocks = [
        f"<h2>{block[3:]}</h2>" if block.startswith("## ") else f"<p>{block}</p>"
        for block in escape(page.text, quote=False).split("\n\n")
    ]

    def anchor(link: re.Match[str]) -> str:
        text, host, path = link.groups()
        return f'<a href="{origin(host, port) if host else ""}{path}">{text}</a>'

    language = page.language or site.language
    html = _PAGE.format(
        language=language,
        title=escape(page.title, quote=False),
        feed=_FEED_LINK if site.feed else "",
        site=escape(site.name),
        content=_LINK.sub(anchor, "\n".join([*blocks, page.html])),
        footer=_FOOTERS[language],
    )
    return File(HTML, html.encode())


def _contents(site: DemoSite) -> str:
    items = [f"<li>[{escape(page.title)}]({path})</li>" for path, page in site.pages.items()]
    return f"<nav><ul>{''.join(items)}</ul></nav>" if items else ""


def _other_files(root: str, site: DemoSite) -> Iterator[tuple[str, str, str]]:
    yield "/style.css", "text/css", _STYLE.format(colour=site.colour)
    public = {
        root + path: escape(page.title)
        for path, page in site.pages.items()
        if not (site.forbidden and path.startswith(site.forbidden))
    }
    robots = f"User-agent: *\nDisallow: {site.forbidden}\n"
    if site.sitemap:
        robots += f"Sitemap: {root}/sitemap.xml\n"
        urls = "".join(f"<url><loc>{url}</loc></url>\n" for url in [f"{root}/", *public])
        sitemap = f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{urls}</urlset>\n'
        yield "/sitemap.xml", "application/xml", sitemap
    yield "/robots.txt", "text/plain", robots
    if site.feed:
        name = escape(site.name)
        about = f"<title>{name}</title><link>{root}/</link><description>{name}</description>\n"
        items = "".join(
            f"<item><title>{title}</title><link>{url}</link></item>\n"
            for url, title in public.items()
        )
        feed = f'<rss version="2.0"><channel>{about}{items}</channel></rss>\n'
        yield "/feed.xml", "application/rss+xml", feed
