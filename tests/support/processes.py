"""Finding the processes that a command has started."""

import subprocess


def descendants(pid):
    """The command line of each living process under this one, by id."""
    listing = subprocess.check_output(
        ["ps", "-A", "-ww", "-o", "pid=,ppid=,stat=,args="], text=True
    )
    rows = [line.split(None, 3) for line in listing.splitlines()]
    found = {}
    parents = {pid}
    while children := {int(r[0]): r[3] for r in rows if int(r[1]) in parents and r[2][0] != "Z"}:
        found |= children
        parents = children.keys()
    return found


def any_running(pids):
    command = ["ps", "-o", "stat=", "-p", ",".join(map(str, pids))]
    states = subprocess.run(command, capture_output=True, text=True).stdout.split()
    return any(not state.startswith("Z") for state in states)
