"""Naming groups of pages, dividing the large ones, and finding what else would narrow a search."""

from dataclasses import dataclass

import numpy as np

from portal.search.folders.candidates import Candidates
from portal.search.folders.labels import Label, Labels, best_first
from portal.search.folders.table import Numbers, Values

MOST_FOLDERS = 12
LABELS_TRIED = 5  # for one group, before it is left in "Other"
# A page that lacks its folder's label needs one that has it. A short page may well be on a topic
# without naming it, so it needs only this much of one.
SHORT_STRANGER = 0.25

DIVIDED_FROM = 16  # results in a folder
MOST_CHILDREN = 6
SMALLEST_CHILD = 3
LARGEST_CHILD = 0.6  # of its parent: more would hardly narrow it
OWN_SHARE = 0.6  # of the pages that fit a child, those that no earlier sibling may have taken

MOST_RELATED = 8


@dataclass(slots=True)
class Topic:
    label: Label
    pages: Numbers


def name_groups(
    groups: list[Numbers], alike: Values, candidates: Candidates, labels: Labels, smallest: int
) -> list[Topic]:
    """Name the largest groups. What a label does not stretch to is a group to be named in turn."""
    topics: dict[str, Topic] = {}
    waiting = groups[::-1]
    while waiting and len(topics) < MOST_FOLDERS:
        group = waiting.pop()
        if len(group) < smallest:
            break
        if not (label := _best_label(group, candidates, labels)):
            continue
        pages, rest = _stretch(label, group, alike, candidates)
        if label.key in topics:
            pages = np.concatenate([topics[label.key].pages, pages])
        topics[label.key] = Topic(label, pages)
        waiting.append(rest)
        waiting.sort(key=len)
    _adopt_strays(list(topics.values()), candidates)
    return list(topics.values())


def divide(topic: Topic, candidates: Candidates, labels: Labels) -> list[Topic]:
    """Sub-folders. Pages this close differ by what they are about, so here the label comes first."""
    pages = topic.pages
    if len(pages) < DIVIDED_FROM:
        return []
    is_clear = candidates.is_clear[pages]
    sizes = is_clear.sum(axis=0)
    scores = _narrowing_scores(pages, sizes, candidates)
    children: list[Topic] = []
    is_free = np.ones(len(pages), np.bool_)
    for candidate in best_first(scores, 3 * MOST_CHILDREN):
        members = is_clear[:, candidate] & is_free
        if np.count_nonzero(members) < max(SMALLEST_CHILD, OWN_SHARE * sizes.item(candidate)):
            continue
        if label := labels.give(candidate, pages, topic.label):
            children.append(Topic(label, pages[members]))
            is_free ^= members
            if len(children) == MOST_CHILDREN:
                break
    return children


def related_terms(candidates: Candidates, labels: Labels) -> list[str]:
    """The best phrases that name no folder."""
    pages = np.arange(len(candidates.fit))
    scores = _narrowing_scores(pages, candidates.is_clear.sum(axis=0), candidates)
    related = []
    for candidate in best_first(scores, 8 * MOST_RELATED):
        if label := labels.give(candidate, pages):
            related.append(label.text)
            if len(related) == MOST_RELATED:
                break
    return related


def _best_label(group: Numbers, candidates: Candidates, labels: Labels) -> Label | None:
    """The phrase that fits most of the group and least of the rest, and is most used in it."""
    fits, strengths = candidates.fit[group], candidates.strengths[group]
    fit = fits.sum(axis=0)
    scores = fit * np.sqrt(strengths.sum(axis=0) * fit / candidates.total_fit) * candidates.appeal
    for candidate in best_first(scores, LABELS_TRIED):
        if np.count_nonzero(strengths[:, candidate]) < 2:
            continue
        if label := labels.meaning_the_same(candidate) or labels.give(candidate, group):
            return label
    return None


def _stretch(
    label: Label, group: Numbers, alike: Values, candidates: Candidates
) -> tuple[Numbers, Numbers]:
    """The pages that have the label, with the closest of those that lack it; and the rest."""
    has_label = candidates.fit[group, label.candidate] > 0
    holders, strangers = group[has_label], group[~has_label]
    if len(strangers) <= len(holders):
        return group, group[:0]
    strangers = strangers[np.argsort(-alike[holders].sum(axis=0)[strangers], kind="stable")]
    needs = np.where(candidates.is_long[strangers], 1, SHORT_STRANGER)
    room = np.count_nonzero(needs.cumsum() <= len(holders))
    return np.concatenate([holders, strangers[:room]]), strangers[room:]


def _adopt_strays(topics: list[Topic], candidates: Candidates) -> None:
    """Leave no page in "Other" that is plainly about a folder's label."""
    is_stray = np.ones(len(candidates.fit), np.bool_)
    for topic in topics:
        is_stray[topic.pages] = False
    for topic in topics:
        (adopted,) = (is_stray & candidates.is_clear[:, topic.label.candidate]).nonzero()
        topic.pages = np.concatenate([topic.pages, adopted])
        is_stray[adopted] = False


def _narrowing_scores(pages: Numbers, sizes: Numbers, candidates: Candidates) -> Values:
    """High for a phrase that a fair part of these pages, and few others, give pride of place."""
    fit = candidates.fit[pages]
    emphasis = np.einsum("pc,pc->c", fit, candidates.strengths[pages])
    is_fair_part = (sizes >= SMALLEST_CHILD) & (sizes <= LARGEST_CHILD * len(pages))
    precision = fit.sum(axis=0) / candidates.total_fit
    return (
        is_fair_part * emphasis * np.sqrt(precision / np.maximum(sizes, 1)) * candidates.appeal**2
    )
