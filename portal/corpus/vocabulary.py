"""What pages give the lexicon: their words, as they spell them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import filterfalse

from portal.text.tokens import UNSPACED

LONGEST_WORD = 30  # characters; anything longer is a code

_LOWER_AND_BLANK = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()
_WORD = re.compile(r"[^\W_]+")


def count_spellings(texts: Iterable[str]) -> dict[str, int]:
    """In how many of the texts each word stands, in lower case and with its accents."""
    counts = Counter[bytes]()
    for text, copies in Counter(texts).items():
        # Bytes are split several times faster than a regular expression finds words, which is
        # then needed only for the few pieces that are not ASCII.
        pieces = set(text.encode().translate(_LOWER_AND_BLANK).split())
        if foreign := list(filterfalse(bytes.isascii, pieces)):
            pieces.difference_update(foreign)
            rest = unicodedata.normalize("NFKC", b" ".join(foreign).decode()).lower()
            pieces.update(map(str.encode, _WORD.findall(rest)))
        for _ in range(copies):
            counts.update(pieces)
    return dict(zip(map(bytes.decode, counts), counts.values(), strict=True))


def is_worth_suggesting(spelling: str) -> bool:
    """Not numbers, nor what stands between two commas in a script that has no spaces."""
    return not (len(spelling) > LONGEST_WORD or spelling[:1].isdigit() or UNSPACED.search(spelling))
