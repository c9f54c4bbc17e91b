"""The Celery tasks. As elsewhere, they take no data and look in the database for what is due."""

from portal.celery import app
from portal.runtime.wake import wake
from portal.webmasters.console import link_reports
from portal.webmasters.indexnow import keys
from portal.webmasters.ownership import proofs
from portal.webmasters.submitting import approval, submissions, visits


@app.task(name="recheck_proofs")
def recheck_proofs() -> None:
    # A few for each message, so that slow servers do not keep a worker from the crawl.
    if proofs.check_some_due():
        wake("recheck_proofs")
        return
    approval.release_held()
    for module in (approval, keys, proofs, submissions, visits):
        module.forget_old()


@app.task(name="report_links")
def report_links() -> None:
    if link_reports.make_next():
        wake("report_links")
