"""Paths, running programs, and setting figures out."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

Argument = str | Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "target"
NINEFOLD = TARGET / "release/ninefold"
CLASSIC = ["kaggle", "17-clue", "exchange-diabolical", "top1465", "hardest-11plus", "serg-multi"]

os.environ["CARGO_TARGET_DIR"] = str(TARGET)
_scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(_scratch.name)


class UnavailableError(Exception):
    """A corpus or a program that is not on this machine."""


def shared(name: str) -> Path:
    """Find one of other people's corpora, by its folder and its name with no extension."""
    folder = Path(os.environ.get("NINEFOLD_SHARED", ROOT / "../shared")).resolve()
    for path in folder.glob(f"{name}.*"):
        return path
    raise UnavailableError(folder / name)


def installed(program: str) -> str:
    """Find a peer's program."""
    if path := shutil.which(program):
        return path
    raise UnavailableError(program)


def output(*command: Argument) -> str:
    """Run a command that has to succeed."""
    return subprocess.check_output(command, cwd=ROOT, text=True)


def saved(name: str, text: str) -> Path:
    """Write a scratch file."""
    (SCRATCH / name).write_text(text)
    return SCRATCH / name


def number(value: float) -> str:
    """Round to what a measurement can bear."""
    return f"{value:,.0f}" if value >= 9.95 or value == 0 else f"{value:.1f}"


def duration(seconds: float) -> str:
    """Write a time in the unit that suits it."""
    size, unit = next((unit for unit in [(1, "s"), (1e-3, "ms"), (1e-6, "µs")] if seconds >= unit[0]), (1e-9, "ns"))
    return f"{number(seconds / size)} {unit}"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Write Markdown."""
    first, *others = (f"| {' | '.join(row)} |" for row in [heading, *rows])
    return "\n".join([first, "|---" * len(heading) + "|", *others])
