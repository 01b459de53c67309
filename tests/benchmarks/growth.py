"""Inputs that once took quadratic time or unbounded memory, at one and ten times the size, under caps on both."""

import json
import resource
import subprocess
import sys
from pathlib import Path

from timing import ENVIRONMENT, WORK, heading, row

MEMORY_CAP = 1 << 30  # bytes of data
TIME_CAP = 30  # CPU seconds
TAG = "tag --lang tam --jobs 1"


def with_distinct_labels(size):
    return "".join(f"w\tL{number}\n" + "\n" * (number % 10 == 9) for number in range(size))


def in_a_comment(size):
    return f"# a{' ' * size}b \nsemma\ttam\nbro\teng\n\n"


# Each has a command, a file's ending, its smaller size, and its text at some size.
CASES = {
    "tsv with no blank lines, rows": (f"{TAG} {{}}", "tsv", 500_000, lambda n: "semma\ttam\nmovie\teng\n" * (n // 2)),
    "coli with no endings, rows": (f"{TAG} {{}}", "csv", 200_000, lambda n: "Word,Tag\n" + "semma,tm\n" * n),
    "flag emoji, characters": (f"{TAG} {{}}", "txt", 100_000, lambda n: "🇮🇳" * (n // 2) + "\n"),
    "Thai digits": (f"{TAG} {{}}", "txt", 100_000, lambda n: "๑" * n + "\n"),
    "spaces in a comment line": (f"{TAG} {{}}", "tsv", 100_000, in_a_comment),
    "spaces before a label": (f"{TAG} {{}}", "conll", 100_000, lambda n: f"a{' ' * n}b tam\n" + "da tam\n" * 9),
    "stray quotes between tabs, rows": ("convert --column 1 {}", "tsv", 20_000, lambda n: '"a b\tc\n' * n),
    "eval, distinct labels (refused)": ("eval {0} {0}", "tsv", 10_000, with_distinct_labels),
}


def cost(arguments):
    """The exit status, CPU seconds and peak MB of one run. A small parent of its own keeps the peak true."""
    done = subprocess.run([sys.executable, __file__, arguments], check=True, env=ENVIRONMENT, stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def run_capped(arguments):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (TIME_CAP, TIME_CAP))
    done = subprocess.run(f"cslid {arguments}", shell=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(json.dumps([done.returncode, usage.ru_utime + usage.ru_stime, round(usage.ru_maxrss / 1000)]))


def main():
    heading("input", "size", "exit", "CPU s", "MB", "x10: exit", "CPU s", "MB")
    for name, (command, ending, size, text) in CASES.items():
        path, results = WORK / f"growth.{ending}", []
        for times in (1, 10):
            path.write_text(text(size * times), encoding="utf-8")
            results += cost(command.format(path))
        path.unlink()
        row(name, f"{size:,}", *results)

    from lidcore.streams.cores import available_cores

    quota = Path("/sys/fs/cgroup/cpu.max")
    heading("this container's cpu.max", "the default --jobs")
    row(quota.read_text().strip() if quota.exists() else "none", available_cores())


if __name__ == "__main__":
    run_capped(sys.argv[1]) if sys.argv[1:] else main()
