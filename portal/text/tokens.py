"""The words of a text, the same for pages and queries, whatever the engine.

A word is a run of letters and digits, folded so that case, accents, ligatures and Unicode forms do
not matter. `C++` and `C#` keep their signs. In scripts that put no space between words, each
character is a token, and a word is found as a phrase of them.
"""

import re
import unicodedata

import tantivy

from portal.text.memo import Memo
from portal.text.stemming import stemmer

# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul (whose particles cling to their nouns).
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"
    "\uac00-\ud7a3\uf900-\ufaff\U00020000-\U000323af]"
)
_BEYOND_ASCII = re.compile(r"([^\0-\x7f][^\0-\x7f]*)")  # twice as fast as with `+`
# Accents, Hebrew and Arabic vowel points, and variation selectors. The breve of й is no accent.
_OPTIONAL_MARKS = re.compile(
    "(?!(?<=и)\u0306)[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670"
    "\u1ab0-\u1aff\u1dc0-\u1dff\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_LOOK_ALIKES = {"\u200b": " ", "♯": "#"} | dict.fromkeys("ʼʻʹ´‘’", "'")
# The signs of C++ and C# are first written as two bytes that UTF-8 never has, and so outlive the
# table that blanks ASCII punctuation and lowers capitals.
_PLUS_PLUS = re.compile(rb"\+\+(?<=(?<![^\W_])[A-Za-z]..)")
_SHARP = re.compile(rb"#(?<=(?<![^\W_])[A-Za-z].)(?![^\W_])")
_ASCII_WORDS = bytes(b if chr(b).isalnum() or b > 127 else 32 for b in range(254)).lower() + b"+#"

_to_ascii = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw()).filter(tantivy.Filter.ascii_fold()).build()
)


def fold(text: str) -> str:
    """The text without case, accents, ligatures or compatibility forms. Punctuation stays."""
    return _replace_beyond_ascii(text, _folded_runs).lower()


def spaced(text: str) -> str:
    """The text's words with only spaces between them: what an engine is given to index."""
    text = _replace_beyond_ascii(text, _spaced_runs)
    encoded = text.encode()
    if "+" in text:
        encoded = _PLUS_PLUS.sub(b"\xfe\xfe ", encoded)
    if "#" in text:
        encoded = _SHARP.sub(b"\xff ", encoded)
    return encoded.translate(_ASCII_WORDS).decode()


def words(text: str) -> list[str]:
    return spaced(text).split()


def stems(text: str, language: str) -> list[str]:
    """The stem of each of `words(text)`."""
    return list(map(stemmer(language).__getitem__, words(text)))


def stem(word: str, language: str) -> str:
    """The stem of one of the words that `words` returns."""
    return stemmer(language)[word]


def _replace_beyond_ascii(text: str, replacements: Memo) -> str:
    if text.isascii():
        return text
    parts = _BEYOND_ASCII.split(text)
    parts[1::2] = map(replacements.__getitem__, parts[1::2])
    return "".join(parts)


def _fold_character(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    category = unicodedata.category(character)
    if category == "Cf":  # soft hyphens and joiners stand inside words
        return ""
    if category in ("So", "Cs"):  # or Java™ would become javatm
        return " "
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return _to_ascii.analyze(decomposed)[0].lower()  # œ, ø and ł have no decomposition


def _fold_run(run: str) -> str:
    decomposed = "".join(map(_folded_characters.__getitem__, run))
    return unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", decomposed))


def _space_character(character: str) -> str:
    if not character.isascii() and unicodedata.category(character)[0] not in "LMN":
        return " "
    return f" {character} " if UNSPACED.match(character) else character


def _space_run(run: str) -> str:
    return "".join(map(_spaced_characters.__getitem__, _fold_run(run)))


_folded_characters = Memo(_fold_character)
_folded_runs = Memo(_fold_run)
_spaced_characters = Memo(_space_character)
_spaced_runs = Memo(_space_run)
