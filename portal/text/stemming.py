"""Snowball stems of folded words."""

import re
from functools import cache

import tantivy

from portal.text.memo import Memo

SNOWBALL = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nl": "dutch",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
    "ta": "tamil",
    "tr": "turkish",
}
_WRITTEN_STANDARDS = {"nb": "no", "nn": "no"}

# Words are folded first, so that a query typed without accents has the same stems. But Snowball
# knows these endings only by their accents, so they are put back.
_ACCENTED_ENDINGS = {
    "es": ["ación", "ución", "logía", "logías", "ía", "ías", "ían", "ió"],
    "fr": ["ée", "ées", "ité", "ités", "ière", "ières", "èrent"],
    "it": ["ità"],
    "pt": ["ação", "ações", "ência", "ências", "ável", "ível"],
}
_WITHOUT_ACCENTS = str.maketrans("àáãçèéêíóõ", "aaaceeeioo")


def stemming_language(language: str) -> str:
    """The language whose rules stem a page.

    English stands in where Snowball has none: its rules leave other scripts alone, and the Latin
    words on such pages are mostly English.
    """
    language = _WRITTEN_STANDARDS.get(language, language)
    return language if language in SNOWBALL else "en"


def stemmer(language: str) -> Memo:
    """The stem of any folded word, by subscript."""
    return _stemmer(stemming_language(language))


@cache
def _stemmer(language: str) -> Memo:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw())
    snowball = builder.filter(tantivy.Filter.stemmer(SNOWBALL[language])).build()
    accented = {e.translate(_WITHOUT_ACCENTS): e for e in _ACCENTED_ENDINGS.get(language, [])}
    ending = re.compile(f"(?<=..)(?:{'|'.join(accented)})$")

    def stem(word: str) -> str:
        spelled = ending.sub(lambda found: accented[found[0]], word) if accented else word
        return "".join(snowball.analyze(spelled)).translate(_WITHOUT_ACCENTS) or word

    return Memo(stem)
