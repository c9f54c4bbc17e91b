"""Making pages and sites follow a decision, or its undoing."""

from portal.corpus import standing
from portal.corpus.models import Page, Standing
from portal.frontier.models import Site
from portal.runtime import bulk
from portal.spam import cases
from portal.spam.models import SITE_ACTIONS, Action, Decision, Flag, Ruling

PAGES_AT_ONCE = 500  # in one transaction


def enforce(decision: Decision) -> None:
    """It can run again, so that whoever comes next finishes what a killed process began."""
    subjects = set(decision.rulings.values_list("subject", flat=True))
    if decision.action in SITE_ACTIONS:
        for site in Site.objects.filter(pk__among=subjects):
            subjects |= _enforce_on_site(site)
    settle_in_steps(subjects)
    # If it was undone meanwhile, that is still to be enforced.
    Decision.objects.filter(pk=decision.pk, undone_at=decision.undone_at).update(enforced=True)


def enforce_unfinished() -> None:
    for decision in Decision.objects.filter(enforced=False).order_by("pk"):
        enforce(decision)


def settle_in_steps(page_ids: set[int]) -> None:
    for chunk in bulk.chunks(page_ids, PAGES_AT_ONCE):
        with bulk.writing():
            cases.settle(chunk)


def cleared_sites() -> set[int]:
    """The sites on which the decision in force is a clearance."""
    rulings = Ruling.objects.standing().filter(decision__action__in=SITE_ACTIONS)
    in_force = dict(rulings.values_list("site_id", "decision__action"))
    return {site_id for site_id, action in in_force.items() if action == Action.CLEAR_SITE}


def _enforce_on_site(site: Site) -> set[int]:
    """Ban the site or lift its ban. Returns its pages that then have to be settled."""
    banned = cases.banned_on([site.pk])
    if site.pk in banned:
        standing.ban_site(site.pk)
        return set(site.cases.values_list("pk", flat=True))
    if site.status == Site.Status.BANNED:
        standing.unban_site(site.pk, banned)
    flagged = Flag.objects.filter(page__site=site).values_list("page_id", flat=True)
    unsettled = Page.objects.filter(site=site).exclude(standing=Standing.GOOD)
    return {
        *flagged,
        *unsettled.values_list("pk", flat=True),
        *site.cases.values_list("pk", flat=True),
    }
