"""What is kept of a text to find its copies."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from portal.text import tokens

# Changing any of these changes the stored fingerprints.
SKETCH_BYTES = 256
BANDS = 10  # with four bytes each, texts that resemble each other at 0.8 share one 199 times in 200
BAND_BYTES = 4
SHORT_TEXT = 50  # words; below this, two texts can be alike by chance

_TITLE_WORDS = 40
_TITLE_SEPARATOR = re.compile(r"\s(?:[-–—|·•]|::)\s")
_OPENING = 20  # words at the start of a text, where its heading is
_STRIDE = SKETCH_BYTES // BAND_BYTES
_BAND_STARTS = range(0, _STRIDE, _STRIDE // BANDS)[:BANDS]
_SLOTS = np.arange(SKETCH_BYTES, dtype=np.uint32) * np.uint32(2**32 // SKETCH_BYTES)
_ODD = np.uint32(0x9E3779B1)


def _scrambled(values: np.ndarray) -> np.ndarray:
    for _ in range(3):
        values = values * _ODD
        values ^= values >> 15
    return values


_PAIR_HASHES = _scrambled(np.arange(1, 2**16 + 1, dtype=np.uint32))


class Fingerprint(NamedTuple):
    """The last three fields are arrays of 16-bit integers, in which a word is its hash."""

    digest: int  # of the title and the words, exactly
    headline: int  # how many words of the title come before its last dash or bar
    site_last: bool  # whether the rest of the title seems to name the site, and not the page
    length: int
    sketch: bytes  # MinHash: the share of bytes in which two agree is their texts' resemblance
    title: bytes
    vocabulary: bytes  # ascending
    counts: bytes  # of each word of the vocabulary

    def title_parts(self) -> tuple[list[int], list[int]]:
        """The headline, and what follows it."""
        words = list(unpack(self.title))
        return words[: self.headline], words[self.headline :]

    def mentions(self, word: int) -> int:
        vocabulary = unpack(self.vocabulary)
        place = bisect_left(vocabulary, word)
        found = place < len(vocabulary) and vocabulary[place] == word
        return unpack(self.counts)[place] if found else 0


def fingerprint(title: str, words: Sequence[str]) -> Fingerprint:
    parts = [tokens.words(part) for part in _TITLE_SEPARATOR.split(title)]
    after = parts.pop()[:_TITLE_WORDS] if len(parts) > 1 else []
    headline = [word for part in parts for word in part][:_TITLE_WORDS]
    spaced = " ".join(["", *headline, *after, *words, ""]).encode()
    hashes = _word_hashes(spaced)
    in_title = len(headline) + len(after)
    # What follows a headline is most often the site's name, which a copy replaces.
    heading = set(words[:_OPENING]).issuperset
    site_last = len(headline) > len(after) or (heading(headline) and not heading(after))
    vocabulary, counts = np.unique(hashes[in_title:] & 0xFFFF, return_counts=True)
    return Fingerprint(
        digest=xxh3_64_intdigest(spaced, seed=in_title) >> 1,
        headline=len(headline),
        site_last=site_last,
        length=len(words),
        sketch=_sketch(hashes[in_title:]),
        title=_pack(hashes[:in_title]),
        vocabulary=_pack(vocabulary),
        counts=_pack(np.minimum(counts, 0xFFFF)),
    )


def band_keys(text: Fingerprint) -> list[int]:
    """Keys of which near copies share at least one. Negative, so that none is a digest."""
    if text.length < SHORT_TEXT:
        return []
    return [~(band << 32 | int.from_bytes(text.sketch[band::_STRIDE])) for band in _BAND_STARTS]


def hashes_of(text: str) -> set[int]:
    """Its words, as a fingerprint's vocabulary has them."""
    spaced = " ".join(["", *tokens.words(text), ""]).encode()
    return set((_word_hashes(spaced) & 0xFFFF).tolist()) if spaced.strip() else set()


def unpack(packed: bytes) -> Sequence[int]:
    return memoryview(packed).cast("H")


def _pack(values: np.ndarray) -> bytes:
    return values.astype(np.uint16).tobytes()


def _word_hashes(spaced: bytes) -> np.ndarray:
    """For each word between spaces, the sum of the hashes of its pairs of bytes."""
    pairs = np.ndarray(len(spaced) - 1, "<u2", spaced, strides=(1,))
    starts = np.flatnonzero(np.frombuffer(spaced, np.uint8, len(pairs)) == ord(" "))
    return np.add.reduceat(_PAIR_HASHES.take(pairs), starts, dtype=np.uint32)


def _sketch(hashes: np.ndarray) -> bytes:
    """One-permutation MinHash of the runs of three words: a byte of the first one after each of
    some fixed points.
    """
    if len(hashes) < 3:
        hashes = np.resize(hashes, 3)
    shingles = ((hashes[:-2] * _ODD ^ hashes[1:-1]) * _ODD ^ hashes[2:]) * _ODD
    shingles.sort()
    return shingles.take(shingles.searchsorted(_SLOTS), mode="wrap").astype(np.uint8).tobytes()
