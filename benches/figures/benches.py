"""Figures that other benchmarks print as tables."""

import sys

from common import SCRATCH, TARGET, output, saved, shared


def threads() -> str:
    """Several threads on one board."""
    killers = [line.split("\t") for line in shared("rules/killers-hard").read_text().splitlines()]
    hardest = max((row for row in killers if row[0] == "mathemagic"), key=lambda row: int(row[3]))
    puzzles = [line.split("\t") for line in shared("rules/iss-hard").read_text().splitlines()]
    (snipe,) = (row[2] for row in puzzles if row[0] == "LITTLE_KILLER_SNIPES#10")
    path = saved("slow.tsv", f"name\tpuzzle\na hard killer\t{hardest[1]}\na hard little killer\t{snipe}\n")
    return output("cargo", "bench", "--bench", "threads", "--", path)


def worst_cases() -> str:
    """Long tails and late stops."""
    return output("cargo", "bench", "--bench", "worst_case")


def python() -> str:
    """The package against the library."""
    environment = SCRATCH / "environment"
    output(sys.executable, "-m", "venv", environment)
    output(environment / "bin/pip", "install", "numpy", "./python")
    output("cargo", "build", "--release", "--manifest-path", "python/Cargo.toml", "--example", "library")
    return output(environment / "bin/python", "python/benchmark/run.py", TARGET / "release/examples/library")
