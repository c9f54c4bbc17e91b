from portal.celery import app
from portal.operations import chores


@app.task(name="do_chores")
def do_chores() -> None:
    chores.do_all()
