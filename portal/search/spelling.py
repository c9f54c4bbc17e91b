"""Which words a slip of the fingers may have stood for."""

import string
from itertools import groupby

from rapidfuzz.distance import OSA

SHORTEST = 4  # letters: a shorter word has too many neighbours to tell which was meant
LONGEST = 30
SHORTEST_WITH_TWO_SLIPS = 7
DOUBLING_ODDS = 10  # how much likelier a swap or a doubled letter is than another slip
FIRST_LETTER_ODDS = 0.1  # people seldom get a word's first letter wrong
SECOND_SLIP_ODDS = 0.1
WRONG_LETTER_ODDS = 0.3  # a letter is more often left out than replaced or added

_ALPHABETS = (
    string.ascii_lowercase,
    "абвгдежзийклмнопрстуфхцчшщъыьэюяієґ",
    "αβγδεζηθικλμνξοπρστυφχψω",
)


def can_be_misspelt(word: str) -> bool:
    """Numbers, codes and scripts without an alphabet have no spelling to correct."""
    return SHORTEST <= len(word) <= LONGEST and word.isalpha() and bool(_alphabet(word))


def one_slip_away(word: str) -> set[str]:
    """Every string that has one letter more, less, different, or swapped with the next."""
    letters = _alphabet(word)
    near: set[str] = set()
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        near.update((head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]))
        near.update(head + letter + rest for rest in (tail, tail[1:]) for letter in letters)
    return near - {word}


def is_two_slips_away(word: str, other: str) -> bool:
    return OSA.distance(word, other, score_cutoff=2) == 2


def halves(word: str) -> list[tuple[str, str]]:
    """The pairs of words that may have lost the space between them."""
    return [(word[:place], word[place:]) for place in range(3, len(word) - 2)]


def odds(typed: str, meant: str) -> float:
    """How likely someone is to type one for the other, beside other slips."""
    is_swap = OSA.distance(typed, meant) == 1 and sorted(typed) == sorted(meant)
    if is_swap or _undoubled(typed) == _undoubled(meant):
        return DOUBLING_ODDS
    first_letter = 1 if typed[0] == meant[0] else FIRST_LETTER_ODDS
    second_slip = SECOND_SLIP_ODDS if is_two_slips_away(typed, meant) else 1
    return first_letter * second_slip * (1 if len(typed) < len(meant) else WRONG_LETTER_ODDS)


def _undoubled(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]


def _alphabet(word: str) -> str:
    return next((letters for letters in _ALPHABETS if word[0] in letters), "")
