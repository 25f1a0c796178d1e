"""Time single operations in obtype and in CPython, at two sizes.

usage: python BENCHMARK.py OBTYPE [WORD ...]

CPython is the interpreter that runs the benchmark. WORDs select the operations that contain one.
A speed above 1 means that obtype is faster; a growth above 1, that its time grows more with size.
"""

import subprocess
import sys
import time

SIZES = 100, 10_000
TIMER = """
def timer(n):{setup}
 def run(times):
  start = clock()
  for _ in range(times): {operation}
  return clock() - start
 return run
"""


def seconds(setup: str, operation: str, n: int) -> float:
    """Return the best time of one operation, over runs long enough for the clock."""
    scope = {"clock": time.process_time}
    exec(TIMER.format(setup=setup.replace("\n", "\n "), operation=operation), scope)  # noqa: S102
    run, times = eval("timer", scope)(n), 4
    # A single run can be long for another reason, such as a collection left over from the last.
    while (best := min(run(times) for _ in range(3))) < 0.004:
        times *= 3
    return float(best / times)


def start_worker(*command: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [*command, sys.argv[0], "--serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def measure(worker: subprocess.Popen[str], operation: str) -> list[float]:
    assert worker.stdin and worker.stdout
    print(operation, file=worker.stdin, flush=True)
    return [float(word) for word in worker.stdout.readline().split()]


def compare(setups: dict[str, str], operations: str) -> None:
    """Run the command line. Each setup defines data of size n; operations are split at " | "."""
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if sys.argv[1] == "--serve":
        for line in sys.stdin:
            print(
                *(seconds(s, line.strip(), n) for s in setups.values() for n in SIZES), flush=True
            )
        return
    path, *words = sys.argv[1:]
    titles = [f"{name or 'speed'} at {n}" for name in setups for n in SIZES]
    print(f"{'':48}", *(f"{title:>16}" for title in titles), f"{'growth':>8}")
    with start_worker(sys.executable) as cpython, start_worker(path, "run") as obtype:
        for operation in operations.strip().replace("\n", " | ").split(" | "):
            if not words or any(word in operation for word in words):
                pairs = zip(measure(cpython, operation), measure(obtype, operation), strict=True)
                speeds = [theirs / ours for theirs, ours in pairs]
                growth = max(a / b for a, b in zip(speeds[::2], speeds[1::2], strict=True))
                print(
                    f"{operation:48}", *(f"{x:16.2f}" for x in speeds), f"{growth:8.2f}", flush=True
                )
