import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from portal.extraction import limits
from portal.extraction.document import UnreadableError
from portal.extraction.isolation import isolated


def refuse():
    raise UnreadableError("encrypted")


def test_an_isolated_call_returns_its_result_however_large():
    assert isolated(bytes, 3_000_000) == bytes(3_000_000)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (refuse, "encrypted"),
        (lambda: 1 / 0, "crashed"),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "crashed"),
        (lambda: len(bytes(2 * limits.MAX_MEMORY_BYTES)), "too_large"),
    ],
)
def test_a_failure_in_the_child_is_a_refusal(function, cause):
    with pytest.raises(UnreadableError) as caught:
        isolated(function)
    assert caught.value.cause == cause


def test_a_call_that_hangs_in_native_code_is_too_slow(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.2)
    with pytest.raises(UnreadableError) as caught:
        isolated(re.match, "(a+)+b", "a" * 80)
    assert caught.value.cause == "too_slow"


@pytest.mark.parametrize(("block", "status"), [("sum(range(10**13))", 1), ("pass", 0)])
def test_the_watchdog_ends_a_process_only_while_its_block_runs(block, status):
    program = f"""
import time
from portal.extraction import isolation, limits
limits.MAX_SECONDS, isolation.GRACE_SECONDS = 0.5, 0
with isolation.watchdog():
    {block}
time.sleep(0.7)
"""
    root = Path(__file__).parents[2]
    ended = subprocess.run(
        [sys.executable, "-c", program], cwd=root, capture_output=True, timeout=60
    )
    assert (ended.returncode, b"Timeout" in ended.stderr) == (status, bool(status))
