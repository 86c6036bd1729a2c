"""Figures that come from timing whole processes."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from common import CLASSIC, NINEFOLD, SCRATCH, Argument, duration, installed, number, output, saved, shared, table

Command = Sequence[Argument]

NORVIG = ".....6....59.....82....8....45........3........6..3.54...325..6.................."
OUT = SCRATCH / "out"


def timed(command: Command, statuses: Sequence[int] = (0,)) -> float:
    """Give the seconds that a command takes to write its answers to `OUT`."""
    with OUT.open("w") as out, (SCRATCH / "errors").open("w") as errors:
        started = perf_counter()
        status = subprocess.call(command, stdout=out, stderr=errors)
        seconds = perf_counter() - started
    if status not in statuses:
        raise subprocess.CalledProcessError(status, command)
    return seconds


def interleaved(commands: Sequence[Command], runs: int, statuses: Sequence[int] = (0,)) -> list[float]:
    """Give each command's median time."""
    rounds = [[timed(command, statuses) for command in commands] for _ in range(runs)]
    return [median(times) for times in zip(*rounds, strict=True)]


def copies(corpus: str, count: int) -> Path:
    """Make a file of so many shuffled puzzles."""
    source = shared(f"corpora/{corpus}")
    size = output(NINEFOLD, "convert", source).count("\n")
    lines = output(NINEFOLD, "convert", source, "--shuffle", f"--copies={-(-count // size)}").splitlines(keepends=True)
    return saved(corpus, "".join(lines[:count]))


def files() -> str:
    """From file to file."""
    rows = []
    for corpus in CLASSIC:
        count = 40_000 if corpus.startswith("hardest") else 500_000
        path = copies(corpus, count)
        verbs = [["solve", "--unique", "-j1"], ["count", "--limit=2", "-j1"], ["solve", "--unique", "-j2"]]
        # A puzzle with several solutions makes the status 1.
        one, counting, two = interleaved([[NINEFOLD, *verb, path] for verb in verbs], 9, (0, 1))
        rows.append([f"`{corpus}`", duration(one / count), duration(counting / count), f"{one / two:.1f}"])
    return table(["corpus", "`solve --unique`", "`count --limit 2`", "gain of `solve` on two threads"], rows)


def formats() -> str:
    """The cost of reading."""
    count, names = 200_000, ["line", "csv", "jsonl", "grid"]
    paths = [saved(name, output(NINEFOLD, "convert", copies("17-clue", count), "--format", name)) for name in names]
    times = interleaved([[NINEFOLD, "validate", "-j1", path] for path in paths], 5)
    return table([f"`{name}`" for name in names], [[duration(time / count) for time in times]])


def large() -> str:
    """Blanked grids, a process for each."""
    rows, cadical = [], installed("cadical")
    for name in "25x25-45", "36x36-40", "49x49-40", "64x64-40", "36x36-50", "49x49-50":
        ours, theirs = [], []
        for line in shared(f"large/{name}").read_text().splitlines():
            board = saved("board", line + "\n")
            ours.append(timed([NINEFOLD, "solve", "-j1", board]))
            if name == "25x25-45":
                formula = saved("formula", output(NINEFOLD, "convert", "--format", "dimacs", board))
                theirs.append(timed([cadical, formula], [10]))
        peer = number(mean(theirs) / mean(ours)) if theirs else ""
        rows.append([f"{len(ours)} of {name.replace('-', ', ')}%", duration(median(ours)), duration(max(ours)), peer])
    return table(["boards, givens", "median", "worst", "times faster than CaDiCaL, in total"], rows)


def ratings() -> str:
    """Our ratings against the published ones."""
    published = [line.split("\t") for line in shared("ratings/se").read_text().splitlines()[1:]]
    rows = []
    for least, most in (1.0, 6.2), (6.5, 7.5), (7.6, 9.0), (9.1, 9.9), (10.1, 11.9):
        band = {puzzle: float(rating) for puzzle, rating, _ in published if least <= float(rating) <= most}
        # The hardest take seconds each.
        band = dict(list(band.items())[:: 8 if least > 10 else 1])
        path = saved("band", "\n".join(band) + "\n")
        (seconds,) = interleaved([[NINEFOLD, "rate", "-j1", path]], 5 if most <= 9 else 1)
        ours = [float(line.split()[0]) for line in OUT.read_text().splitlines()]
        gaps = [round(10 * abs(own - theirs)) for own, theirs in zip(ours, band.values(), strict=True)]
        shares = [f"{sum(gap <= tenths for gap in gaps) / len(gaps):.1%}" for tenths in (0, 1)]
        rows.append([f"{least} to {most}", str(len(band)), *shares, duration(seconds / len(band))])
    return table(["published rating", "puzzles", "the same", "within 0.1", "each"], rows)


def peak_memory(*command: Argument) -> str:
    """Give the most that a command held resident."""
    # A child starts from its parent's peak, so a small program has to be the parent.
    with OUT.open("w") as out:
        run = subprocess.run([installed("time"), "-f", "%M", *command], stdout=out, stderr=subprocess.PIPE, check=True)
    return f"{number(int(run.stderr.split()[-1]) * 1024 / 1e6)} MB"


def other() -> str:
    """Counting, generating, canonical forms and memory."""
    generate: Command = [NINEFOLD, "generate", "-n", "20000", "--seed", "1", "-j1"]
    ours, theirs = interleaved([generate, [installed("qqwing"), "--generate", "200", "--one-line"]], 7)
    million = copies("17-clue", 1_000_000)
    (forms,) = interleaved([[NINEFOLD, "convert", "--canonical", "-j1", million]], 5)
    generating = f"{duration(ours / 20_000)}, {number(100 * theirs / ours)} times faster than `qqwing`"
    classes = SCRATCH / "classes"
    timed([NINEFOLD, "generate", "-n", "1000000", "--seed", "1", "--kind", "blanked", "--clues", "30"])
    os.replace(OUT, classes)
    rows = [
        [
            "count all 148,357,268 solutions of Norvig's board",
            duration(timed([NINEFOLD, "count", "--all", "-j1", NORVIG])),
        ],
        ["generate a minimal 9x9 puzzle", generating],
        ["the canonical form of a shuffled `17-clue` puzzle", duration(forms / 1e6)],
        ["memory to `solve` ten million lines", peak_memory(NINEFOLD, "solve", "-j1", *[million] * 10)],
        ["memory to `dedup` a million classes", peak_memory(NINEFOLD, "dedup", "-j1", classes)],
    ]
    return table(["job, on one thread", "cost"], rows)
