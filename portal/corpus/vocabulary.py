"""What a page gives the lexicon: its words, as it spells them."""

import re
import unicodedata
from itertools import filterfalse

from portal.text.tokens import UNSPACED

LONGEST_WORD = 30  # characters; anything longer is a code

_BLANK_PUNCTUATION = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256))
_WORD = re.compile(r"[^\W_]+")


def spellings(text: str) -> set[str]:
    """The distinct words of a text, in lower case and with their accents."""
    # Bytes are split several times faster than a regular expression finds words, which is then
    # needed only for the few pieces that are not ASCII.
    pieces = set(text.encode().lower().translate(_BLANK_PUNCTUATION).decode().split())
    if foreign := list(filterfalse(str.isascii, pieces)):
        pieces.difference_update(foreign)
        pieces.update(_WORD.findall(unicodedata.normalize("NFKC", " ".join(foreign)).lower()))
    return pieces


def is_worth_suggesting(spelling: str) -> bool:
    """Not numbers, nor what stands between two commas in a script that has no spaces."""
    return not (len(spelling) > LONGEST_WORD or spelling[:1].isdigit() or UNSPACED.search(spelling))
