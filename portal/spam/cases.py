"""From flags and rulings to each page's standing, and to the cases that wait for a reviewer."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.utils import timezone

from portal.corpus import standing
from portal.corpus.models import Page, Reach, Standing
from portal.frontier.models import Site
from portal.runtime import bulk
from portal.spam.evidence import combined, is_new
from portal.spam.models import BANS, Case, Flag, Ruling

# The visibility of a page that nothing links to. Searches can still find it, unlike a copy.
LEAST_VISIBILITY = 0.1

_DESCRIPTION = ["page", "site", "address", "title", "signals", "score", "visibility"]


class Verdicts(NamedTuple):
    """What the decisions in force say of some pages and sites."""

    banned: set[int]
    excused: dict[tuple[int, str], set[str]]  # by subject and signal, the names in cleared marks

    @classmethod
    def on(cls, subjects: Iterable[int]) -> "Verdicts":
        verdicts = cls(set(), defaultdict(set))
        rulings = Ruling.objects.standing().filter(subject__among=list(subjects))
        for subject, action, marks in rulings.values_list("subject", "decision__action", "marks"):
            if action in BANS:
                verdicts.banned.add(subject)
                continue
            verdicts.banned.discard(subject)
            for signal, names in marks.items():
                verdicts.excused[subject, signal].update(names)
        return verdicts

    def excuses(self, flag: Flag, site_id: int) -> bool:
        subjects = (flag.page_id, site_id)
        return not any(
            all(is_new([mark], self.excused.get((each, flag.signal), ())) for each in subjects)
            for mark in flag.marks
        )


def settle(page_ids: Collection[int]) -> None:
    """Bring these pages' standing and cases into line. Call it within `bulk.writing()`."""
    if not page_ids:
        return
    pages = list(Page.objects.filter(pk__among=page_ids).defer("topics"))
    sites = Site.objects.filter(pk__among={page.site_id for page in pages})
    statuses = dict(sites.values_list("pk", "status"))
    verdicts = Verdicts.on([*page_ids, *statuses])
    accusations = _accusations({page.pk: page.site_id for page in pages}, verdicts)
    moves = defaultdict(list)
    accused, others = [], []
    for page in pages:
        if page.pk in verdicts.banned or statuses[page.site_id] == Site.Status.BANNED:
            due = Standing.BANNED
        else:
            due = Standing.FLAGGED if accusations[page.pk] else Standing.GOOD
        if due != page.standing:
            moves[due].append(page.pk)
        if due == Standing.FLAGGED:
            accused.append(_describe(page, accusations[page.pk]))
        else:
            others.append(_describe(page, []))
    for due, moved in moves.items():
        standing.set_standing(moved, due)
    _update_cases(page_ids, accused, others)


def banned_on(site_ids: Collection[int]) -> set[int]:
    """Those of these sites, and of their pages, on which the decision in force is a ban."""
    ruled = Ruling.objects.filter(site_id__among=site_ids).values_list("subject", flat=True)
    return Verdicts.on(ruled).banned


def visibility_of(reach: int, popularity: float) -> float:
    if reach != Reach.EVERYWHERE:
        return 0
    return round(LEAST_VISIBILITY + (1 - LEAST_VISIBILITY) * popularity, 2)


def _accusations(site_of: dict[int, int], verdicts: Verdicts) -> dict[int, list[Flag]]:
    """For each page, its flags that no reviewer has excused, the gravest first."""
    accusations = defaultdict(list)
    changes = []
    flags = Flag.objects.filter(page__among=site_of).defer("facts").order_by("-score", "signal")
    for flag in flags:
        excused = verdicts.excuses(flag, site_of[flag.page_id])
        if excused != flag.excused:
            changes.append((excused, flag.pk))
        if not excused:
            accusations[flag.page_id].append(flag)
    bulk.update(Flag, ["excused"], changes)
    return accusations


def _describe(page: Page, flags: list[Flag]) -> tuple[object, ...]:
    signals = " ".join(flag.signal for flag in flags)
    score = combined(flag.score for flag in flags)
    visibility = visibility_of(page.reach, page.popularity)
    return page.pk, page.site_id, page.address, page.title, signals, score, visibility


def _update_cases(
    ids: Collection[int], accused: list[tuple[object, ...]], others: list[tuple[object, ...]]
) -> None:
    cases = Case.objects.filter(pk__among=ids)
    opening = (0, False, timezone.now())
    bulk.insert(
        Case,
        ["id", "reports", "appealed", "opened_at", *_DESCRIPTION],
        [(row[0], *opening, *row) for row in accused],
        key=["id"],
        replace=_DESCRIPTION,
    )
    bulk.update(Case, _DESCRIPTION, [(*row, row[0]) for row in others])
    cases.filter(page=None).update(signals="", score=0, reports=0)
    cases.filter(score=0, reports=0, appealed=False).delete()
