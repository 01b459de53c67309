"""How soon `cslid review` shows a large file, and answers a key. Usage: review_speed.py TAGGED_FILE"""

import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parent.parent))
from pseudo_terminal import PseudoTerminal


def timed(action, *arguments):
    start = time.perf_counter()
    return action(*arguments), time.perf_counter() - start


tagged = Path(sys.argv[1]).resolve()
with TemporaryDirectory() as folder:
    for sitting in ("first", "second"):
        terminal, opening = timed(PseudoTerminal, f"cslid review '{tagged}' -o checked{tagged.suffix}", folder)
        with terminal:
            label, accept = (median(timed(terminal.press, key)[1] for _ in range(200)) for key in ("n", "Enter"))
        print(
            f"{sitting} sitting: opens in {opening:.2f} s; a label {1000 * label:.0f} ms, Enter {1000 * accept:.0f} ms"
        )
