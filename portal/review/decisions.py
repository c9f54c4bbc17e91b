"""Taking a decision, and undoing it."""

from collections import Counter, defaultdict
from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from portal.corpus.models import Standing
from portal.review import pleas, subjects
from portal.review.models import Appeal, Report
from portal.review.subjects import Subject
from portal.runtime import bulk, marks
from portal.spam.cases import banned_on
from portal.spam.enforcement import enforce
from portal.spam.models import SITE_ACTIONS, Action, Decision, Flag, Ruling, Tally


def decide(reviewer: User, action: Action, chosen: Collection[Subject], reason: str) -> Decision:
    """Clear or ban these pages or, for an action on sites, the sites that they are on."""
    on_sites = action in SITE_ACTIONS
    with bulk.writing():
        decision = Decision.objects.create(
            action=action, reason=reason, reviewer=reviewer, reviewer_name=reviewer.get_username()
        )
        ruled = subjects.sites_of(chosen) if on_sites else list(chosen)
        ids = [subject.id for subject in ruled]
        if action == Action.CLEAR_SITE:
            ruled += subjects.find(banned_on(ids).difference(ids))
        _write_rulings(decision, ruled, "page__site" if on_sites else "page")
        answered = _answer(decision, Q(site__among=ids) if on_sites else Q(subject__among=ids))
        pleas.queue(answered)
        _ask_for_a_survey()
    enforce(decision)
    return decision


def undo(reviewer: User, decision_id: int) -> bool:
    """Put things back as if the decision had not been taken. False if it was undone already."""
    with bulk.writing():
        standing = Decision.objects.filter(pk=decision_id, undone_at=None)
        name = reviewer.get_username()
        if not standing.update(undone_at=timezone.now(), undone_by=name, enforced=False):
            return False
        reopened: set[int] = set()
        for plea in (Report, Appeal):
            answered = plea.objects.filter(decision=decision_id)
            reopened.update(answered.values_list("subject", flat=True))
            answered.update(decision=None)
        pleas.queue(reopened)
        _ask_for_a_survey()
    enforce(Decision.objects.get(pk=decision_id))
    return True


def _ask_for_a_survey() -> None:
    """Trust may have changed. The survey also enforces the decision if this process is killed."""
    marks.record(marks.Event.CORPUS_CHANGED)


def _write_rulings(decision: Decision, ruled: list[Subject], owner: str) -> None:
    """Keep what the signals said. `owner` is the way from a flag to its subject."""
    flags = Flag.objects.filter(**{f"{owner}__among": [subject.id for subject in ruled]})
    names: dict[int, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    tallies: Counter[str] = Counter()
    columns = (owner, "signal", "marks", "excused", "page__standing")
    for subject_id, signal, seen, excused, standing in flags.values_list(*columns).iterator():
        names[subject_id][signal].update(" ".join(seen).split())
        # A signal is judged once for a page: an appeal that fails does not uphold it again.
        if not excused and not (decision.is_ban and standing == Standing.BANNED):
            tallies[signal] += 1
    bulk.insert(
        Ruling,
        ["decision", "subject", "site_id", "address", "marks"],
        [
            (decision.pk, *subject, {s: sorted(found) for s, found in names[subject.id].items()})
            for subject in ruled
        ],
    )
    bulk.insert(
        Tally, ["decision", "signal", "pages"], [(decision.pk, *t) for t in tallies.items()]
    )


def _answer(decision: Decision, concerned: Q) -> set[int]:
    """Close the reports and appeals that the decision answers. Returns their subjects."""
    answered: set[int] = set()
    for plea in (Report, Appeal):
        waiting = plea.objects.filter(concerned, decision=None)
        answered.update(waiting.values_list("subject", flat=True))
        waiting.update(decision=decision)
    return answered
