"""Text and links that search engines read and visitors do not see.

Pages keep messages and data undisplayed for their scripts, so that technique takes more evidence
than the others. What claims to be a menu, a dialog or a label takes the most.
"""

import re
from collections import Counter

import xxhash

from portal.extraction.concealment import Technique
from portal.extraction.document import Document, HiddenText
from portal.spam import commerce
from portal.spam.evidence import Evidence, score_of
from portal.spam.outward import domain
from portal.text import tokens
from portal.text.stopwords import stop_words

# From how many words on a passage is bait whatever it says, if it is no menu and no message.
ENOUGH_WORDS = {
    Technique.COLOUR: 10,
    Technique.TINY: 8,
    Technique.TRANSPARENT: 12,
    Technique.OFF_SCREEN: 18,  # a shorter one may be for screen readers without saying so
    Technique.CLIPPED: 18,
    Technique.UNDISPLAYED: 25,  # and only if it is not about the page's own subject
}
KEYWORD_LIST_WORDS = 7
MOST_STOP_WORDS = 0.12  # the share of them in a list of keywords; prose has about 0.4
LEAST_COMMERCIAL_SHARE = 0.15
LONGEST_MESSAGE = 25  # words
MOST_DATA_SIGNS = 0.015  # for each character, in what is not data for a script
ALL_SALES_SHARE = 0.4
MOST_SHARED_WORDS = 0.6  # of an undisplayed passage's words, that the rest of the page has too
MENU_LINKS, MENU_WORDS_PER_LINK = 5, 6  # within the site: either makes a passage a menu
WORDS_PER_LINK = 15  # what a hidden link weighs in the score
PASSAGES_SHOWN = 10
LINKS_SHOWN = 20

_DATA = re.compile(r"[{}=<>]|://|\w: ")
_MESSAGE_WORDS = commerce.vocabulary(
    """
    please thank thanks sorry password sign login email mail browser javascript cookies error
    loading submit submitted subscribe account watch close merci veuillez desole connexion erreur
    navigateur chargement courriel compte fermer
    """
)


def hidden_text(url: str, document: Document, words: list[str]) -> Evidence | None:
    passages = [each for each in document.hidden if not each.explained or _names_a_trade(each)]
    if not passages:
        return None
    concealed = {link for passage in document.hidden for link in passage.links}
    # A site that the page also links to openly gains nothing from one more, hidden link.
    open_domains = {domain(link.url) for link in document.links if link.url not in concealed}
    open_domains.add(domain(url))
    on_page = Counter(words) + Counter(tokens.words(f"{document.title} {document.margins}"))
    stops = stop_words(document.language)
    found = []
    for passage in passages:
        links = [link for link in passage.links if domain(link) not in open_domains]
        if _is_bait(passage, links, on_page, stops):
            found.append((passage, links))
    return _evidence(found) if found else None


def _names_a_trade(passage: HiddenText) -> bool:
    return not commerce.SPAM_TRADES.isdisjoint(tokens.words(passage.text))


def _is_bait(
    passage: HiddenText, links: list[str], on_page: Counter[str], stops: frozenset[str]
) -> bool:
    words, length = tokens.words(passage.text), len(passage.text.split())
    selling = commerce.commercial_words(words)
    undisplayed = passage.technique == Technique.UNDISPLAYED
    trades = len(commerce.SPAM_TRADES.intersection(selling))
    is_all_sales = len(selling) >= max(3, ALL_SALES_SHARE * len(words))
    if passage.explained:
        return trades >= 2 and is_all_sales and len(links) == len(passage.links)
    if is_all_sales and not commerce.BAIT.isdisjoint(selling):
        return True
    if not passage.links and trades >= 1 + undisplayed + length // 50:
        return True
    if links and 2 * len(links) >= len(passage.links):
        # A widget that is not open yet may carry its maker's name, with a link.
        is_credit = (
            len(links) == 1 and length <= 2 and any(w in domain(links[0]) for w in words[:1])
        )
        return not (undisplayed and is_credit) or bool(selling)
    is_menu = len(passage.links) >= min(MENU_LINKS, length / MENU_WORDS_PER_LINK)
    if is_menu or _is_data(passage.text):
        return False
    if len(selling) >= max(2 + undisplayed, LEAST_COMMERCIAL_SHARE * len(words)):
        return True
    is_message = len(_MESSAGE_WORDS.intersection(words)) > length // 30
    if is_message and (undisplayed or length <= LONGEST_MESSAGE):
        return False
    if _is_keyword_list(words, stops):
        return True
    return length >= ENOUGH_WORDS[Technique(passage.technique)] and not (
        undisplayed and _is_on_subject(words, on_page, stops)
    )


def _is_data(text: str) -> bool:
    return len(_DATA.findall(text)) > MOST_DATA_SIGNS * len(text)


def _is_keyword_list(words: list[str], stops: frozenset[str]) -> bool:
    real = [word for word in words if word.isalpha() and len(word) > 1]
    if len(real) < max(KEYWORD_LIST_WORDS, 0.8 * len(words)):
        return False
    return 2 * len(set(real)) <= len(real) or (
        bool(stops) and sum(word in stops for word in words) <= MOST_STOP_WORDS * len(words)
    )


def _is_on_subject(words: list[str], on_page: Counter[str], stops: frozenset[str]) -> bool:
    """As the rest of an article is, behind "read more". `on_page` counts the passage too."""
    own = Counter(word for word in words if word not in stops)
    return sum(on_page[word] > count for word, count in own.items()) > MOST_SHARED_WORDS * len(own)


def _evidence(found: list[tuple[HiddenText, list[str]]]) -> Evidence:
    word_count = sum(len(passage.text.split()) for passage, _ in found)
    link_count = len({link for _, links in found for link in links})
    facts = {
        "words": word_count,
        "links": link_count,
        "count": len(found),
        "passages": [
            {"text": passage.text, "technique": passage.technique, "links": links[:LINKS_SHOWN]}
            for passage, links in found[:PASSAGES_SHOWN]
        ],
    }
    marks = {_mark(passage.text) for passage, _ in found}
    marks.update(domain(link) for _, links in found for link in links)
    weight = max(word_count + WORDS_PER_LINK * link_count, 1)
    return Evidence(score_of(weight, WORDS_PER_LINK), facts, sorted(marks))


def _mark(text: str) -> str:
    """The same for a passage in which only a date or a count has changed."""
    return xxhash.xxh3_64_hexdigest(" ".join(filter(str.isalpha, tokens.words(text))).encode())
