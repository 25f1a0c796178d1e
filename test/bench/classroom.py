"""Starts a class's kernels all at once and runs a lesson in each (Linux; needs jupyter_client).

classroom.py 'obtype=obtype kernel -f {connection_file}' 'ipykernel=...'
"""

import argparse
import resource
import shlex
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from kernelbench import Kernel, memory_mib

# Plain Python, so that any kernel can run it.
LESSON = [
    "import abc, dataclasses, enum",
    "class Shape(abc.ABC):\n    @abc.abstractmethod\n    def area(self): ...",
    "@dataclasses.dataclass\nclass Square(Shape):\n    side: int\n"
    "    def area(self): return self.side ** 2",
    "class Colour(enum.Enum):\n    RED = 1\n    GREEN = 2",
    "print(Square.__mro__, type(Square), type(Colour), list(Colour))",
    "assert sum(Square(n).area() for n in range(10_000)) == 333283335000",
]


def attend(argv: list[str], stack: ExitStack) -> Kernel:
    kernel = Kernel(argv, 600, stack, retry_ms=100)  # so that waiting clients leave the cores free
    for cell in LESSON:
        kernel.finish(kernel.execute(cell))
    return kernel


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kernels", nargs="+", metavar="NAME=ARGV")
    parser.add_argument("--learners", type=int, default=100)
    args = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(f"{'':12}{'seconds':>10}{'PSS MiB':>10}{'failures':>10}")
    failed = False
    for name, argv in (spec.split("=", 1) for spec in args.kernels):
        with ExitStack() as stack:
            start = time.perf_counter()
            with ThreadPoolExecutor(args.learners) as pool:
                runs = [pool.submit(attend, shlex.split(argv), stack) for _ in range(args.learners)]
            seconds = time.perf_counter() - start
            time.sleep(5)  # learners read between cells, and that is when memory matters
            kernels = [run.result() for run in runs if run.exception() is None]
            memory = sum(memory_mib(kernel.process.pid, "Pss") for kernel in kernels)
            print(f"{name:12}{seconds:10.1f}{memory:10.0f}{len(runs) - len(kernels):10}")
            for problem in {repr(run.exception()) for run in runs if run.exception()}:
                print("   ", problem)
                failed = True
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
