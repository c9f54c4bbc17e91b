"""Keeping what the signals find."""

from collections.abc import Collection, Mapping

from portal.corpus.models import Page, Standing
from portal.runtime import bulk
from portal.spam import cases, stylesheets
from portal.spam.evidence import PAGE_SIGNALS, Evidence, Signal
from portal.spam.models import Case, Flag, Ruling, ThinPage
from portal.spam.signals import Examination


def record(examinations: Mapping[int, Examination]) -> None:
    """Call this for the pages that were read, in the transaction that saves them."""
    changed = replace({pk: found.flags for pk, found in examinations.items()}, PAGE_SIGNALS)
    # A page that went and came back is a new row, which knows nothing of what was decided.
    decided = Ruling.objects.filter(subject__among=examinations).values_list("subject", flat=True)
    waiting = Case.objects.filter(pk__among=examinations).values_list("pk", flat=True)
    cases.settle(changed.union(decided, waiting))
    _keep_sketches({pk: found.sketch for pk, found in examinations.items()})
    stylesheets.note_uses({pk: found.sheets for pk, found in examinations.items()})


def replace(
    found: Mapping[int, Mapping[Signal, Evidence]], signals: Collection[Signal]
) -> set[int]:
    """Make `found` all that these signals say of these pages. Returns the pages that changed."""
    flags = Flag.objects.filter(page__among=found, signal__in=signals)
    stored = {(flag.page_id, flag.signal): flag for flag in flags}
    rows = []
    for page_id, evidences in found.items():
        for signal, evidence in evidences.items():
            flag = stored.pop((page_id, signal), None)
            if flag is None or (flag.score, flag.facts, flag.marks) != evidence:
                rows.append((page_id, signal.value, *evidence))
    key = ["page", "signal"]
    bulk.insert(Flag, [*key, *Evidence._fields], rows, key=key, replace=Evidence._fields)
    if stored:
        Flag.objects.filter(pk__among=[flag.pk for flag in stored.values()]).delete()
    return {row[0] for row in rows} | {page_id for page_id, _ in stored}


def signal_names(page_id: int) -> list[str]:
    """The signals that flag a page, if it awaits review or was banned."""
    flags = Flag.objects.filter(page=page_id, excused=False).exclude(page__standing=Standing.GOOD)
    return list(flags.order_by("-score", "signal").values_list("signal", flat=True))


def _keep_sketches(sketches: Mapping[int, bytes]) -> None:
    ThinPage.objects.filter(pk__among=sketches).delete()
    if thin := [page_id for page_id, sketch in sketches.items() if sketch]:
        domains = Page.objects.filter(pk__among=thin).values_list("pk", "domain")
        rows = [(page_id, domain, sketches[page_id]) for page_id, domain in domains]
        bulk.insert(ThinPage, ["page", "domain", "sketch"], rows)
