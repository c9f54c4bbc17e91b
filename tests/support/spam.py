"""Small pages, honest and not, and ways to ask what became of them."""

from portal.corpus.models import Page, Standing
from portal.extraction.documents import extract
from portal.net.urls import id_of
from portal.review import decisions, subjects
from portal.search.request import SearchRequest
from portal.search.service import search
from portal.spam.models import Action, Case
from portal.spam.signals import examine
from portal.text import tokens

ARTICLE = (
    "Herons stand in shallow water for hours and wait until a fish comes within reach of their "
    "bill. They nest in colonies high in the trees, often far from the rivers where they feed, "
    "and come back to the same branches every spring."
)
BAIT = "cheap payday loans, online casino bonus, discount pills, replica watches"
HIDDEN = f'<p style="display:none">{BAIT}</p>'
STUFFED = f"<p>{'cheap flights, ' * 15}</p>"


def html(body="", *, head="", title="Herons", text=ARTICLE):
    return f"<!doctype html><html lang=en><title>{title}</title>{head}<body><p>{text}</p>{body}"


def examined(markup, url="http://birds.example/herons"):
    document = extract(url, markup.encode(), {"content-type": "text/html; charset=utf-8"})
    return examine(url, document, tokens.words(document.text), {})


def distinct(number, body=HIDDEN):
    """A page about herons that is no copy of the others."""
    words = " ".join(f"w{number}x{each}" for each in range(40))
    return html(body, title=f"Herons {number}", text=f"Herons {words}")


def farm(size=12, target="http://casino.example/"):
    links = f'<a href="{target}">visit</a>'
    pages = {f"http://tips{n}.example/": distinct(n, links) for n in range(size)}
    return pages | {target: distinct(999, "")}


def standing(url):
    return Standing(Page.objects.get(pk=id_of(url)).standing)


def waiting():
    return set(Case.objects.filter(priority__gt=0).values_list("address", flat=True))


def found(query):
    return [result.url for result in search(SearchRequest(query)).results]


def decide(reviewer, action, *urls, reason=""):
    chosen = subjects.find([id_of(url) for url in urls])
    return decisions.decide(reviewer, Action(action), chosen, reason)
