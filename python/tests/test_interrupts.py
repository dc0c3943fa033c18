"""Each job here is endless, or would take hours. The time limits only keep a failure from hanging."""

import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends Unix signals")

# The thread can send its signal only if the job has released the GIL.
SCRIPT = """
import os, signal, threading, time
from walkplot import Walk

signal.signal(signal.SIGINT, signal.default_int_handler)
walk = Walk(steps=100_000)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {job}
except KeyboardInterrupt:
    print("interrupted", walk.terms[:3], Walk(steps=2).terms)
"""


@pytest.mark.parametrize(
    "job",
    [
        "Walk(steps='all')",
        "Walk(where='sumdigits(n * cur) == 1000', search_limit='1e12')",
        "Walk(where=lambda to: True, steps='all')",
        "Walk(where=lambda to: time.sleep(10**6))",
        "Walk(where=callable, search_limit='1e12')",
        "walk.save('a.gif', camera='grow', frames=50_000, size=2000)",
    ],
)
def test_ctrl_c_raises_keyboard_interrupt_and_leaves_no_file(folder, job):
    outcome = subprocess.run([sys.executable, "-c", SCRIPT.format(job=job)], capture_output=True, text=True, timeout=60)
    assert (outcome.stdout, outcome.stderr) == ("interrupted [1, 2, 9] [1, 2, 9]\n", "")
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_the_command_reports_its_facts_and_dies_of_the_signal(folder, program, ending):
    with subprocess.Popen(
        [program, "--steps", "all", "a.txt"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and not any(path.stat().st_size for path in folder.iterdir()):
                time.sleep(0.01)
            process.send_signal(ending)
            _, stderr = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == -ending
    assert "The facts so far" in stderr
    assert "Traceback" not in stderr
    assert not (folder / "a.txt").exists()
