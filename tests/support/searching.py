"""Writing small pages, and asking what a search finds."""

from portal.search.request import SearchRequest
from portal.search.service import search


def html(text, title="Notes", *, language="en", head="", around=""):
    body = f"{around}<main><p>{text}</p></main>"
    return f'<html lang="{language}"><title>{title}</title>{head}<body>{body}</body></html>'


def filler(seed, words=30):
    """Words of its own, so that no page is taken for a copy of another."""
    return " ".join(f"w{seed}x{n}" for n in range(words))


def ask(query, **options):
    return search(SearchRequest(query, **options))


def urls(query, **options):
    return [result.url for result in ask(query, **options).results]


def hosts(query, **options):
    """The first label of each result's host: `a` for http://a.org/."""
    return [result.site.split(".")[0] for result in ask(query, **options).results]
