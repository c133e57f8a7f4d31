"""The time from starting Python to having a Table."""

import compileall
import subprocess
import sys
from functools import partial

from harness import Job

import safeds_lite


def jobs(options):
    # pip compiles what it installs, as it has pandas. A checkout may never have been compiled.
    compileall.compile_dir(safeds_lite.__path__[0], quiet=1)
    ours, theirs = (
        partial(subprocess.call, [sys.executable, "-c", code])
        for code in ("from safeds_lite import Table", "import pandas")
    )
    yield Job(
        "from safeds_lite import Table",
        "",
        ours,
        {"import pandas": theirs},
        lambda *codes: codes == (0, 0),
        {"import pandas": 1 / 1.15},
    )
