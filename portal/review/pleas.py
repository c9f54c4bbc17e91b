"""Keeping the queue in step with the reports and appeals that wait for an answer."""

from collections import Counter
from collections.abc import Collection

from portal.review.models import Appeal, Report
from portal.spam import cases
from portal.spam.models import Case


def queue(subjects: Collection[int]) -> None:
    """Count these subjects' waiting pleas in their cases. Call it within `bulk.writing()`."""
    columns = ("subject", "site_id", "address")
    reports, appeals = (
        Counter(plea.objects.filter(subject__among=subjects, decision=None).values_list(*columns))
        for plea in (Report, Appeal)
    )
    Case.objects.filter(pk__among=subjects).update(reports=0, appealed=False)
    for key in reports | appeals:
        subject, site_id, address = key
        counts = {"reports": reports[key], "appealed": key in appeals}
        Case.objects.update_or_create(
            pk=subject, defaults={"site_id": site_id, "address": address, **counts}
        )
    cases.settle(subjects)
