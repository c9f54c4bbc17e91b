"""A fake portal: a page that is little but commercial links to other sites."""

from portal.extraction.document import Document, Link
from portal.spam import commerce
from portal.spam.evidence import Evidence, score_of
from portal.spam.outward import domain, outward_links
from portal.text import tokens

LEAST_LINKS = 8  # that leave the site
LEAST_COMMERCIAL_LINKS = 6
LEAST_COMMERCIAL_SHARE = 0.4  # of the links that leave the site
MOST_WORDS_PER_LINK = 25  # of main text for each commercial link: more is a page with a subject
LEAST_SHARE_OF_LINKS = 0.25  # of all links: fewer are advertisements around something else
# A longer text whose links go to fewer merchants is an article on what they sell.
LEAST_MERCHANTS, ARTICLE_WORDS = 3, 300
EXAMPLES = 12


def fake_portal(url: str, document: Document, words: list[str]) -> Evidence | None:
    if len(document.links) < LEAST_LINKS or len(words) > MOST_WORDS_PER_LINK * len(document.links):
        return None
    # A link may leave through a counter on the site itself.
    counted = (link for link in document.links if "?" in link.url or not link.endorsed)
    outward = outward_links(url, document.links)
    outward = list(dict.fromkeys([*outward, *filter(_is_paid_exit, counted)]))
    if len(outward) < max(LEAST_LINKS, len(words) / MOST_WORDS_PER_LINK):
        return None
    selling = [link for link in outward if _sells(link)]
    needed = max(
        LEAST_COMMERCIAL_LINKS,
        LEAST_COMMERCIAL_SHARE * len(outward),
        LEAST_SHARE_OF_LINKS * len(document.links),
        len(words) / MOST_WORDS_PER_LINK,
    )
    if len(selling) < needed:
        return None
    merchants = len({domain(link.url) for link in selling})
    if merchants < LEAST_MERCHANTS and len(words) > ARTICLE_WORDS:
        return None
    facts = {
        "links": len(document.links),
        "commercial": len(selling),
        "domains": merchants,
        "words": len(words),
        "examples": [{"url": link.url, "text": link.text[:100]} for link in selling[:EXAMPLES]],
    }
    # Directories change their links all the time: once cleared, that is no new evidence.
    return Evidence(score_of(len(selling), needed), facts, ["portal"])


def _is_paid_exit(link: Link) -> bool:
    is_counted = commerce.is_affiliate(link.url)
    return is_counted and not commerce.COMMERCIAL.isdisjoint(tokens.words(link.text))


def _sells(link: Link) -> bool:
    words = tokens.words(f"{link.text} {domain(link.url)}")
    return commerce.is_affiliate(link.url) or not commerce.GOODS.isdisjoint(words)
