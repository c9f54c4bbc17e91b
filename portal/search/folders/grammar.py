"""Just enough grammar to find noun phrases: the part that each word can play, and its stems."""

import re
import tomllib
from functools import cache
from importlib import resources

from portal.text import tokens
from portal.text.memo import Memo
from portal.text.stemming import stemmer, stemming_language
from portal.text.stopwords import stop_words

# The parts are letters, so that a sentence is a string and its phrases are a regular expression.
ARTICLE = "a"
PREPOSITION = "p"
LINK = "l"  # joins two nouns: "masque de calque"
NAME = "N"  # a word of substance with a capital
WORD = "w"  # any other word of substance
VAGUE = "v"  # "file", "system": says little alone
MODIFIER = "m"  # "shared": cannot end a phrase
TAG = "t"  # the X of "Mac OS X", the 747 of "Boeing 747", an initial: only follows a name
PARTICLE = "x"  # the Le of "Le Mans": only comes before a name
FILLER = "f"  # a stop word, a common verb, a number
PAUSE = "."  # punctuation

WELL_KNOWN = frozenset({"en", "fr"})  # they have word lists, in languages/
LONGEST_WORD = 24  # longer is an address or a digest

_LISTS = {"fillers": FILLER, "prepositions": PREPOSITION, "articles": ARTICLE, "links": LINK}
_TAG = re.compile(r"[A-Z]\.|[B-HJ-Z]|[1-9]\d\d")
_NO_WORD = re.compile(
    r"""
      .*\d\.\d.*      # a version
    | (?i: www\..* | .*\.(?:com|org|net|edu|gov|html?|php) )
    | [^_].*_         # the prefix of some names
    | .[^A-Z\d]       # too short, unless an acronym
    """,
    re.VERBOSE,
)


class Grammar:
    """A token is a word as it is written, a compound such as mod_cache, or a punctuation mark."""

    def __init__(self, language: str) -> None:
        english, french = _lists("en"), _lists("fr")
        own = french if language == "fr" else english
        # Pages mix languages, so the English and French lists count on every page.
        foreign = stop_words("fr").union(french["fillers"].split())
        foreign -= set(english["not_french"].split())
        self._parts = dict.fromkeys(foreign | stop_words("en") | stop_words(language), FILLER)
        self._parts |= dict.fromkeys(french["links"].split(), LINK)
        self._particles = frozenset(english["particles"].split() if language == "en" else ())
        for lists in english, own:
            for name, part in _LISTS.items():
                self._parts |= dict.fromkeys(lists[name].split(), part)
        self._modifier = re.compile(own["modifiers"], re.VERBOSE)
        self._filler_form = re.compile(own["filler_forms"], re.VERBOSE)
        self.is_head_first = own is french  # "image indexée", against "indexed image"
        self.stem_of = stemmer(language)  # of a folded word
        self.empty_words = frozenset(self._parts)  # folded
        self.vague_stems = frozenset(
            tokens.stems(f"{english['vague']} {french['vague']}", language)
        )
        self.part_of = Memo(self._part)  # of a token
        self.stems_of = Memo(self._stems)  # of a token, each followed by a space

    def _part(self, token: str) -> str:
        if len(token) > LONGEST_WORD or not (words := tokens.words(token)):
            return PAUSE
        if token in self._particles:
            return PARTICLE
        if _TAG.fullmatch(token):
            return TAG
        last = words[-1]
        if len(words) == 1 and last in self._parts:
            return self._parts[last]
        if self._is_filler(token, words):
            return FILLER
        if last == "s" or self._modifier.fullmatch(last):
            return MODIFIER
        if len(words) == 1 and self.stem_of[last] in self.vague_stems:
            return VAGUE
        return NAME if token[0].isupper() else WORD

    def _is_filler(self, token: str, words: list[str]) -> bool:
        return bool(
            _NO_WORD.fullmatch(token)
            or all(len(word) < 2 or word.isdigit() or word in self._parts for word in words)
            or self._filler_form.fullmatch(words[-1])
            or (not token.isascii() and tokens.UNSPACED.search(token))
        )

    def _stems(self, token: str) -> str:
        if self.part_of[token] in (ARTICLE, PREPOSITION, LINK, PARTICLE):
            return ""
        return "".join([f"{self.stem_of[word]} " for word in tokens.words(token) if len(word) > 1])


def grammar_of(language: str) -> Grammar:
    """English stands in for the languages that nothing is known of."""
    return _grammar(stemming_language(language))


_grammar = cache(Grammar)


@cache
def _lists(language: str) -> dict[str, str]:
    path = resources.files(__package__) / "languages" / f"{language}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
