"""The stored form of what a page is about.

A record of fixed size, so that those of many pages are read as one array, then the spellings of
the phrases in UTF-8, a line for each. Unused places hold zero.
"""

import struct
from collections.abc import Mapping, Sequence
from typing import NamedTuple

FORMAT = 1  # a blob of any other format reads as that of an empty page
TERMS = 48
PHRASES = 24
PHRASE_TERMS = 3

# Little-endian: the format; terms; their weights; for each phrase, the places of its terms,
# counted from 1; the phrases' strengths. Weights and strengths are from 1 to 255.
RECORD = struct.Struct(f"<B{TERMS}I{TERMS}B{PHRASES * PHRASE_TERMS}B{PHRASES}B")
_EMPTY = bytes([FORMAT]).ljust(RECORD.size, b"\0")


class Phrase(NamedTuple):
    terms: tuple[int, ...]
    spelling: str
    strength: int


def pack(weights: Mapping[int, int], phrases: Sequence[Phrase]) -> bytes:
    """Store at most TERMS terms, and the first PHRASES phrases that are made of them."""
    places = {term: place for place, term in enumerate(weights, 1)}
    phrases = [phrase for phrase in phrases if all(map(places.get, phrase.terms))][:PHRASES]
    slots = []
    for phrase in phrases:
        slots += _padded([places[term] for term in phrase.terms], PHRASE_TERMS)
    record = RECORD.pack(
        FORMAT,
        *_padded(list(weights), TERMS),
        *_padded(list(weights.values()), TERMS),
        *_padded(slots, PHRASES * PHRASE_TERMS),
        *_padded([phrase.strength for phrase in phrases], PHRASES),
    )
    return record + "\n".join(phrase.spelling for phrase in phrases).encode()


def readable(blob: bytes | memoryview) -> bytes:
    return bytes(blob) if len(blob) >= RECORD.size and blob[0] == FORMAT else _EMPTY


def spellings(blob: bytes) -> list[str]:
    return blob[RECORD.size :].decode().splitlines()


def _padded(numbers: list[int], length: int) -> list[int]:
    return numbers + [0] * (length - len(numbers))
