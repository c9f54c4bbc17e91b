"""What is kept of a text to find its copies, and the rules that say what a copy is."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from portal.text import tokens

# Changing one of these four changes every stored fingerprint.
SKETCH_BYTES = 250
BANDS = 10  # with five bytes each, texts that resemble each other at 0.8 share one 98 times in 100
BAND_BYTES = 5
SHORT_TEXT = 50  # words; below this, two texts can be alike by chance

MIN_RESEMBLANCE = 0.65  # of the runs of three words in either text, the share that is in both
MAX_OWN_WORDS = 0.06  # the share of its words that the poorer of two copies may have to itself
# A page that names another as its canonical is believed from this resemblance up…
MIN_VERSION_RESEMBLANCE = 0.25
MIN_RETITLED_VERSION_RESEMBLANCE = 0.6  # …or this one, where each title has words of its own

_TITLE_WORDS = 40
_TITLE_SEPARATOR = re.compile(r"\s[-–—|·•»]\s")
_MENTIONS_OF_A_SUBJECT = 3  # a site's name strays into the main text less often than this
_STRIDE = SKETCH_BYTES // BAND_BYTES
_SLOTS = np.arange(SKETCH_BYTES, dtype=np.uint32) * np.uint32(2**32 // SKETCH_BYTES)
_ODD = np.uint32(0x9E3779B1)


class Fingerprint(NamedTuple):
    """The last four fields are arrays of 16-bit integers, where a word is a hash."""

    digest: int  # of the title and the words, exactly
    length: int
    sketch: bytes  # MinHash: two sketches agree in a share of bytes that is their resemblance
    title: bytes
    subject: bytes  # the words of the title that the text speaks of
    vocabulary: bytes  # sorted
    counts: bytes  # of each word of the vocabulary


def fingerprint(title: str, words: Sequence[str]) -> Fingerprint:
    hashes = _hashes(words)
    vocabulary, counts = np.unique(hashes.astype("<u2"), return_counts=True)
    parts = [tokens.words(part) for part in _TITLE_SEPARATOR.split(title, maxsplit=1)]
    title_hashes = _hashes([word for part in parts for word in part][:_TITLE_WORDS])
    text = Fingerprint(
        digest=xxh3_64_intdigest(hashes.tobytes(), xxh3_64_intdigest(title_hashes.tobytes())) >> 1,
        length=len(words),
        sketch=_sketch(hashes),
        title=title_hashes.astype("<u2").tobytes(),
        subject=b"",
        vocabulary=vocabulary.tobytes(),
        counts=np.minimum(counts, 0xFFFF).astype("<u2").tobytes(),
    )
    # What follows a longer headline is most often the site's name, which a copy replaces.
    headline = len(parts[0]) if len(parts[0]) > len(parts[-1]) else _TITLE_WORDS
    subject = [
        word
        for place, word in enumerate(_words(text.title))
        if _mentions(text, word) >= (1 if place < headline else _MENTIONS_OF_A_SUBJECT)
    ]
    return text._replace(subject=np.array(subject, "<u2").tobytes())


def band_keys(text: Fingerprint) -> list[int]:
    """Keys of which near copies share at least one. Negative, so that none is a digest."""
    if text.length < SHORT_TEXT:
        return []
    starts = range(0, _STRIDE, _STRIDE // BANDS)
    return [~int.from_bytes(bytes([start]) + text.sketch[start::_STRIDE]) for start in starts]


def resemblance(one: Fingerprint, other: Fingerprint) -> float:
    differences = int.from_bytes(one.sketch) ^ int.from_bytes(other.sketch)
    return differences.to_bytes(SKETCH_BYTES).count(0) / SKETCH_BYTES


def are_near_copies(one: Fingerprint, other: Fingerprint) -> bool:
    """Whether the texts are the same, but for a few words or what one of them adds."""
    return (
        resemblance(one, other) >= MIN_RESEMBLANCE
        and not _have_different_subjects(one, other)
        and _shared_words(one, other) >= (1 - MAX_OWN_WORDS) * min(one.length, other.length)
    )


def are_versions(one: Fingerprint, other: Fingerprint) -> bool:
    """Whether to believe one page when it says that the other is its canonical form."""
    titles = set(_words(one.title)), set(_words(other.title))
    retitled = titles[0] - titles[1] and titles[1] - titles[0]
    least = MIN_RETITLED_VERSION_RESEMBLANCE if retitled else MIN_VERSION_RESEMBLANCE
    return (
        min(one.length, other.length) > 0
        and resemblance(one, other) >= least
        and not _have_different_subjects(one, other)
    )


def _hashes(words: Sequence[str]) -> np.ndarray:
    hashes = np.fromiter(map(xxh3_64_intdigest, map(str.encode, words)), np.uint64, len(words))
    return hashes.astype("<u4")


def _sketch(hashes: np.ndarray) -> bytes:
    """One-permutation MinHash: a byte of the first shingle after each of some fixed points."""
    padded = np.concatenate([hashes, np.zeros(max(0, 3 - len(hashes)), np.uint32)])
    shingles = ((padded[:-2] * _ODD ^ padded[1:-1]) * _ODD ^ padded[2:]) * _ODD
    shingles.sort()
    return shingles.take(shingles.searchsorted(_SLOTS), mode="wrap").astype(np.uint8).tobytes()


def _have_different_subjects(one: Fingerprint, other: Fingerprint) -> bool:
    """The reference pages of two functions may differ in little but the name in their titles."""
    return _has_own_subject(one, other) and _has_own_subject(other, one)


def _has_own_subject(one: Fingerprint, other: Fingerprint) -> bool:
    own = set(_words(one.subject)).difference(_words(other.title))
    return any(2 * _mentions(other, word) <= _mentions(one, word) for word in own)


def _mentions(text: Fingerprint, word: int) -> int:
    vocabulary = _words(text.vocabulary)
    place = bisect_left(vocabulary, word)
    return (
        _words(text.counts)[place] if place < len(vocabulary) and vocabulary[place] == word else 0
    )


def _shared_words(one: Fingerprint, other: Fingerprint) -> int:
    words, other_words = np.asarray(_words(one.vocabulary)), np.asarray(_words(other.vocabulary))
    places = np.minimum(other_words.searchsorted(words), len(other_words) - 1)
    counts = np.minimum(_words(one.counts), np.asarray(_words(other.counts))[places])
    return int(counts[other_words[places] == words].sum())


def _words(packed: bytes) -> Sequence[int]:
    return memoryview(packed).cast("H")
