"""Time the installed package against the Rust library, in interleaved pairs.

Usage: python run.py LIBRARY   (the program that `cargo build --release --example library` makes)
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np

import ninefold

DISTINCT, COPIES, PAIRS = 20_000, 50, 5


def timed(call: Callable[[], object]) -> float:
    """Return the seconds that a call takes, without those of freeing its result."""
    started = perf_counter()
    _result = call()
    return perf_counter() - started


def solve_singly(texts: list[str]) -> None:
    """Solve as a plain loop does."""
    for text in texts:
        ninefold.solve(text)


def compare(name: str, texts: list[str], program: str) -> None:
    """Print the figures for one kind of puzzle."""
    array = np.tile(ninefold.to_array(texts), (COPIES, 1))
    with tempfile.NamedTemporaryFile() as file:
        array.tofile(file.name)
        with subprocess.Popen([program, file.name], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rust:

            def pairs(call: Callable[[], object], request: str) -> list[tuple[float, float]]:
                def library() -> float:
                    assert rust.stdin is not None
                    assert rust.stdout is not None
                    print(request, file=rust.stdin, flush=True)
                    return float(rust.stdout.readline())

                return [(timed(call), library()) for _ in range(PAIRS)]

            threads = os.cpu_count() or 1
            for given, returned in (("uint8", "uint8"), ("int64", "uint8"), ("int64", "int64")):
                call = partial(ninefold.solve_many, array.astype(given), dtype=returned, threads=threads)
                times = pairs(call, f"threads {threads}")
                ratios = sorted(ours / theirs for ours, theirs in times)
                print(
                    f"{name}: solve_many of {len(array):,} {given} to {returned}, threads={threads}:",
                    f"{median(ours for ours, _ in times):.3f} s,",
                    f"{median(ratios):.2f}x the library ({ratios[0]:.2f} to {ratios[-1]:.2f})",
                )
            times = pairs(partial(solve_singly, texts), f"singly {len(texts)}")
    each, added = (median(values) / len(texts) * 1e6 for values in ([a for a, _ in times], [a - b for a, b in times]))
    print(f"{name}: solve of a string: {each:.2f} µs, which is {added:.2f} µs more than the library")


if __name__ == "__main__":
    compare("easy", ninefold.generate(DISTINCT, seed=1, clues=36, difficulty="singles"), sys.argv[1])
    compare("minimal", ninefold.generate(DISTINCT, seed=1), sys.argv[1])
