"""Time the installed package against the Rust library, in interleaved pairs, and print a table.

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


def compare(texts: list[str], program: str) -> dict[str, str]:
    """Return the figures for one kind of puzzle."""
    distinct, figures = ninefold.to_array(texts), {}
    array = np.tile(distinct, (COPIES, 1))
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
                ratio = median(ours / theirs for ours, theirs in pairs(call, f"threads {threads}"))
                figures[f"`solve_many`, `{given}` to `{returned}`, over the time of Rust's `Batch`"] = f"{ratio:.2f}"
            added = median(ours - theirs for ours, theirs in pairs(partial(solve_singly, texts), f"singly {DISTINCT}"))
    figures["`solve` of a string, beyond the time in Rust"] = f"{added / DISTINCT * 1e6:.1f} µs"
    shuffle, solve = partial(ninefold.shuffle_many, distinct, copies=COPIES), partial(ninefold.solve_many, array)
    ratio = median(timed(shuffle) / timed(solve) for _ in range(PAIRS))
    return figures | {"`shuffle_many`, over the time of `solve_many`": f"{ratio:.2f}"}


if __name__ == "__main__":
    easy = compare(ninefold.generate(DISTINCT, seed=1, clues=36, difficulty="singles"), sys.argv[1])
    minimal = compare(ninefold.generate(DISTINCT, seed=1), sys.argv[1])
    print("| call | easy puzzles | minimal puzzles |\n|---|---|---|")
    for row, figure in easy.items():
        print(f"| {row} | {figure} | {minimal[row]} |")
