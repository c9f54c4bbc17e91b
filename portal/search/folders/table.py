"""The results of one search as arrays, with a row for each page."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from portal.search.folders import blob

Numbers = NDArray[np.intp]
Values = NDArray[np.float32]
Scalar = TypeVar("Scalar", bound=np.generic)

_RECORD = np.dtype(
    [
        ("format", "u1"),
        ("terms", "<u4", blob.TERMS),
        ("weights", "u1", blob.TERMS),
        ("places", "u1", (blob.PHRASES, blob.PHRASE_TERMS)),
        ("strengths", "u1", blob.PHRASES),
    ]
)
# By stored weight or strength: the first mention counts for 1, and each further one for less.
DAMPED = np.log2(1 + np.arange(256, dtype=np.float32) / blob.MENTION)


@dataclass(frozen=True, slots=True)
class Table:
    """Terms and phrases are numbered from 1, and 0 stands in every unused place."""

    terms: Numbers  # [page, place]
    weights: Values  # [page, place]
    is_long: NDArray[np.bool_]  # [page]: it had terms for every place
    is_topical: NDArray[np.bool_]  # [term]: not a word of the query, nor 0
    phrases: Numbers  # [page, place]; the same words in another order are the same phrase
    strengths: Values  # [page, place]
    users: Numbers  # [phrase]: how many pages have it
    phrase_terms: Numbers  # [word, phrase]


def tabulate(blobs: Sequence[bytes], query_terms: Collection[int]) -> Table:
    records = np.frombuffer(b"".join([each[: _RECORD.itemsize] for each in blobs]), _RECORD)
    # A column of zeros in front, for the places of a phrase that hold no word.
    padded = np.zeros((len(blobs), blob.TERMS + 1), np.uint32)
    padded[:, 1:] = records["terms"]
    terms, hashes = _number(padded)
    is_topical = hashes > 0
    for term in query_terms:
        is_topical &= hashes != term
    rows = np.arange(0, padded.size, blob.TERMS + 1)[:, None]
    places = np.ascontiguousarray(records["places"].transpose(2, 0, 1)) + rows
    phrases, keys = _number(padded.take(places).sum(axis=0, dtype=np.uint32))
    an_entry = np.zeros(len(keys), np.intp)
    an_entry[phrases.ravel()] = np.arange(phrases.size)
    return Table(
        np.ascontiguousarray(terms[:, 1:]),
        DAMPED.take(records["weights"]),
        records["weights"][:, -1] > 0,
        is_topical,
        phrases,
        DAMPED.take(records["strengths"]),
        np.bincount(phrases.ravel()),
        terms.take(places.reshape(blob.PHRASE_TERMS, -1).take(an_entry, axis=1)),
    )


def ranks_of(chosen: Numbers, count: int) -> Numbers:
    """For each of `count` numbers, its place among the chosen, or one past their last."""
    ranks = np.full(count, len(chosen))
    ranks[chosen] = np.arange(len(chosen))
    return ranks


def spread(values: NDArray[Scalar], ranks: Numbers, count: int) -> NDArray[Scalar]:
    """From [page, place] to [rank, page]. The values whose rank is `count` are dropped."""
    pages = len(ranks)
    matrix = np.zeros((count + 1, pages), values.dtype)
    matrix.ravel()[ranks * pages + np.arange(pages)[:, None]] = values
    return matrix[:-1]


def _number(hashes: NDArray[np.uint32]) -> tuple[Numbers, NDArray[np.uint64]]:
    """The number of each hash, where that of 0 is 0, and the hash of each number."""
    # One sort of hashes with their positions is several times faster than numpy.unique.
    tagged = np.zeros(hashes.size + 1, np.uint64)
    tagged[:-1] = hashes.ravel()
    tagged <<= 32
    tagged |= np.arange(len(tagged), dtype=np.uint64)
    tagged.sort()
    ordered = tagged >> 32
    is_new = np.ones(len(tagged), np.bool_)
    is_new[1:] = ordered[1:] != ordered[:-1]
    numbers = np.empty(len(tagged), np.intp)
    numbers[tagged.view(np.int64) & 0xFFFFFFFF] = is_new.cumsum() - 1
    return numbers[:-1].reshape(hashes.shape), ordered.compress(is_new)
