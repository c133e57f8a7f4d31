"""The time from starting Python to having a Table."""

import subprocess
import sys
from functools import partial

from harness import Job


def jobs(options):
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
