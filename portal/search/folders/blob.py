"""The stored form of what a page is about.

A record of fixed size, so that those of many pages are read as one array, then the spellings of
the phrases in UTF-8, a line for each. The record holds, with zero in unused places:

    1 byte                 FORMAT
    TERMS × 4 bytes        the terms: the CRC-32 of a stem, little-endian
    TERMS bytes            their weights
    PHRASES × 3 bytes      the places of each phrase's terms among those, counted from 1
    PHRASES bytes          the phrases' strengths
"""

import struct
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple
from zlib import crc32

FORMAT = 2  # a blob of any other format reads as that of an empty page
TERMS = 40
PHRASES = 20
PHRASE_TERMS = 3
MENTION = 3  # the weight or strength of one plain mention; the most that is stored is 255

_RECORD = struct.Struct(f"<B{4 * TERMS}s{TERMS}s{PHRASES * PHRASE_TERMS}s{PHRASES}s")
RECORD_SIZE = _RECORD.size
_EMPTY = _RECORD.pack(FORMAT, b"", b"", b"", b"")


class Phrase(NamedTuple):
    stems: list[str]  # at most PHRASE_TERMS
    spelling: str
    strength: int


def terms_of(stems: Iterable[str]) -> list[int]:
    return list(map(crc32, map(str.encode, stems)))


def pack(weights: Mapping[str, int], phrases: Sequence[Phrase]) -> bytes:
    """Store as many of the phrases, then of the weighted stems, as fit. Both come best first."""
    places: dict[str, int] = {}
    slots, kept = [], []
    for phrase in phrases[:PHRASES]:
        if len(places) + len(phrase.stems) > TERMS:
            break
        slots += [places.setdefault(stem, len(places) + 1) for stem in phrase.stems]
        slots += [0] * (PHRASE_TERMS - len(phrase.stems))
        kept.append(phrase)
    stems = list(islice(dict.fromkeys(chain(places, weights)), TERMS))
    record = _RECORD.pack(
        FORMAT,
        struct.pack(f"<{len(stems)}I", *terms_of(stems)),
        _capped([weights.get(stem, MENTION) for stem in stems]),
        bytes(slots),
        _capped([phrase.strength for phrase in kept]),
    )
    return record + "\n".join([phrase.spelling for phrase in kept]).encode()


def readable(blob: bytes | memoryview) -> bytes:
    return bytes(blob) if len(blob) >= RECORD_SIZE and blob[0] == FORMAT else _EMPTY


def spellings(blob: bytes) -> list[str]:
    return blob[RECORD_SIZE:].decode().splitlines()


def _capped(numbers: list[int]) -> bytes:
    return bytes([number if number < 255 else 255 for number in numbers])
