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
from collections.abc import Iterable, Sequence
from zlib import crc32

FORMAT = 3
TERMS = 32
PHRASES = 16
PHRASE_TERMS = 3
MENTION = 3  # the weight or strength of one plain mention; the most that is stored is 255

_RECORD = struct.Struct(f"<B{4 * TERMS}s{TERMS}s{PHRASES * PHRASE_TERMS}s{PHRASES}s")
RECORD_SIZE = _RECORD.size
_EMPTY = _RECORD.pack(FORMAT, b"", b"", b"", b"")


Phrase = tuple[list[str], str, int]  # at most PHRASE_TERMS stems, the spelling, the strength


def terms_of(stems: Iterable[str]) -> list[int]:
    return list(map(crc32, map(str.encode, stems)))


def pack(weights: dict[str, int], phrases: Sequence[Phrase]) -> bytes:
    """Store as many of the phrases, then of the weighted stems, as fit. Both come best first."""
    places: dict[str, int] = {}
    slots = bytearray(PHRASES * PHRASE_TERMS)
    written, strengths = [], []
    for number, (stems, spelling, strength) in enumerate(phrases[:PHRASES]):
        if len(places) + len(stems) > TERMS:
            break
        for slot, stem in enumerate(stems, number * PHRASE_TERMS):
            slots[slot] = places.setdefault(stem, len(places) + 1)
        written.append(spelling)
        strengths.append(strength)
    stored = list(places | weights)[:TERMS]
    record = _RECORD.pack(
        FORMAT,
        struct.pack(f"<{len(stored)}I", *terms_of(stored)),
        _capped([weights.get(stem, MENTION) for stem in stored]),
        slots,
        _capped(strengths),
    )
    return record + "\n".join(written).encode()


def readable(blob: bytes | memoryview) -> bytes:
    """The blob, or that of an empty page if it is missing or of another format."""
    return bytes(blob) if len(blob) >= RECORD_SIZE and blob[0] == FORMAT else _EMPTY


def spelling(blob: bytes, place: int) -> str:
    """That of the phrase at this place, counted from 1."""
    return blob[RECORD_SIZE:].split(b"\n", place)[place - 1].decode()


def _capped(numbers: list[int]) -> bytes:
    return bytes([number if number < 255 else 255 for number in numbers])
