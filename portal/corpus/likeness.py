"""The rules that say whether two texts are copies. Each gives the same answer either way round."""

from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from portal.corpus.fingerprints import SKETCH_BYTES, Fingerprint, hashes_of, unpack
from portal.net.urls import authority_of, path_of

# Resemblance: of the runs of three words in either text, the share that is in both.
MIN_RESEMBLANCE = 0.5
CLOSE_RESEMBLANCE = 0.75  # below it, texts that each repeat a word of their own are no copies
# A page that names another as its canonical is believed from this resemblance up…
MIN_VERSION_RESEMBLANCE = 0.25
MIN_RETITLED_VERSION_RESEMBLANCE = 0.7  # …or this one, where each title has words of its own
_RARER = 0.7  # a text speaks less of a word if it has at most this share of the other's mentions
_SIBLING_RARER = 0.95
_STRAY_MENTIONS = 2  # how often a site's name may get into the main text


class Tolerance(NamedTuple):
    """How many of a text's words its copy may lack."""

    share: float
    words: int = 0  # more, for a date or an advertisement…
    ceiling: float = 1  # …up to this share in all

    def allows(self, missing: int, length: int) -> bool:
        return missing <= min(self.share * length + self.words, self.ceiling * length)


SHORTER_COPY = Tolerance(0.03, 25, 0.18)
LONGER_COPY = Tolerance(0.15, 50, 0.4)  # it may come with more around it
CONTAINED = Tolerance(0.03, 2)  # a text that stands nearly whole in the other
SIBLING = Tolerance(0.03)  # for both, where the titles are variations on one pattern


def resemblance(sketch: bytes, other: bytes) -> float:
    differences = int.from_bytes(sketch) ^ int.from_bytes(other)
    return differences.to_bytes(SKETCH_BYTES).count(0) / SKETCH_BYTES


def are_near_copies(one: Fingerprint, other: Fingerprint) -> bool:
    alike = resemblance(one.sketch, other.sketch)
    if alike < MIN_RESEMBLANCE:
        return False
    if _are_siblings(one, other):
        # The reference pages of two functions may differ in little but the name in their titles.
        own_subject = _surplus(one, other, _SIBLING_RARER) or _surplus(other, one, _SIBLING_RARER)
        return not own_subject and _differ_within(one, other, SIBLING, SIBLING)
    # One mention may be only the heading, as in "Mirror: …".
    surpluses = _surplus(one, other), _surplus(other, one)
    same_headline = one.title_parts()[0] == other.title_parts()[0]
    if all(surpluses) or (max(surpluses) > 1 and not same_headline):
        return False
    if (
        alike < CLOSE_RESEMBLANCE
        and _repeats_own_word(one, other)
        and _repeats_own_word(other, one)
    ):
        return False
    return _differ_within(one, other, SHORTER_COPY, LONGER_COPY)


def are_counterparts(
    one: Fingerprint, other: Fingerprint, address: str, other_address: str
) -> bool:
    """Whether the addresses of two near copies show that their site means them as two pages."""
    if authority_of(address) != authority_of(other_address):
        return False
    folder, _, name = path_of(address).rstrip("/").rpartition("/")
    other_folder, _, other_name = path_of(other_address).rstrip("/").rpartition("/")
    if folder == other_folder:  # scan_is and scan_not, whatever their titles say
        ours, theirs = hashes_of(unquote(name)), hashes_of(unquote(other_name))
        return _dwells_on(ours - theirs, one, other) and _dwells_on(theirs - ours, other, one)
    # /c/escape and /cpp/escape. A copy may have much around it or some words changed, not both.
    return (
        name == other_name
        and one.title == other.title
        and not _differ_within(one, other, SHORTER_COPY, SHORTER_COPY)
        and not _differ_within(one, other, CONTAINED, LONGER_COPY)
    )


def are_versions(one: Fingerprint, other: Fingerprint) -> bool:
    """Whether to believe one page when it says that the other is its canonical form."""
    retitled = _each_has_own_words(one.title_parts()[0], other.title_parts()[0])
    least = MIN_RETITLED_VERSION_RESEMBLANCE if retitled else MIN_VERSION_RESEMBLANCE
    return (
        min(one.length, other.length) > 0
        and resemblance(one.sketch, other.sketch) >= least
        and not (_surplus(one, other) and _surplus(other, one))
    )


def _surplus(one: Fingerprint, other: Fingerprint, rarer: float = _RARER) -> int:
    """How much more often the first text has a word that its title alone has."""
    headline, rest = one.title_parts()
    surplus = 0
    for word in {*headline, *rest}.difference(unpack(other.title)):
        ours, theirs = one.mentions(word), other.mentions(word)
        stray = one.site_last and word not in headline and ours - theirs <= _STRAY_MENTIONS
        if theirs <= rarer * ours and not stray:
            surplus = max(surplus, ours - theirs)
    return surplus


def _dwells_on(words: set[int], one: Fingerprint, other: Fingerprint) -> bool:
    """Whether the first text has one of these words clearly more often."""
    counts = ((one.mentions(word), other.mentions(word)) for word in words)
    return any(
        theirs + _STRAY_MENTIONS < ours and theirs <= _SIBLING_RARER * ours
        for ours, theirs in counts
    )


def _are_siblings(one: Fingerprint, other: Fingerprint) -> bool:
    """Whether the titles name two things on one pattern: "sin - Manual" and "sinh - Manual", or
    "Function sin" and "Function cos".
    """
    (ours, our_rest), (theirs, their_rest) = one.title_parts(), other.title_parts()
    if our_rest and our_rest == their_rest:
        return ours != theirs
    return _each_has_own_words(ours, theirs) and (ours[0] == theirs[0] or ours[-1] == theirs[-1])


def _each_has_own_words(ours: list[int], theirs: list[int]) -> bool:
    return not (set(ours) <= set(theirs) or set(theirs) <= set(ours))


def _differ_within(
    one: Fingerprint, other: Fingerprint, shorter: Tolerance, longer: Tolerance
) -> bool:
    shared = _shared_words(one, other)
    least, most = sorted((one.length, other.length))
    return shorter.allows(least - shared, least) and longer.allows(most - shared, most)


def _shared_words(one: Fingerprint, other: Fingerprint) -> int:
    return int(np.minimum(*_counts_in_both(one, other)).sum())


def _repeats_own_word(one: Fingerprint, other: Fingerprint) -> bool:
    ours, theirs = _counts_in_both(one, other)
    return bool(np.any((ours > _STRAY_MENTIONS) & (theirs == 0)))


def _counts_in_both(one: Fingerprint, other: Fingerprint) -> tuple[np.ndarray, np.ndarray]:
    """How often each of the first text's words is in it, and in the other."""
    ours, theirs = np.asarray(unpack(one.vocabulary)), np.asarray(unpack(other.vocabulary))
    places = np.minimum(theirs.searchsorted(ours), len(theirs) - 1)
    their_counts = np.asarray(unpack(other.counts))[places] * (theirs[places] == ours)
    return np.asarray(unpack(one.counts)), their_counts
