"""Running a study, and loading its results."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

from ninefold import _native
from ninefold._errors import StudyError
from ninefold._program import installed_launcher

if TYPE_CHECKING:
    import pandas as pd

# `json` is imported where it is used, as every `ninefold` command loads this file.

# Each of these is a column even if no record has it, so that one script suits every study.
RECORD_COLUMNS = {
    **dict.fromkeys(["corpus", "entrant"], "string"),
    **dict.fromkeys(["puzzle", "copy", "repeat", "run"], "Int64"),
    "seed": "UInt64",
    **dict.fromkeys(["status", "reason"], "string"),
    "ns": "float64",
    **dict.fromkeys(["solutions", "guesses", "dead_ends", "peak_bytes", "cpu_percent"], "Int64"),
    **dict.fromkeys(["detail", "file"], "string"),
    "line": "Int64",
    **dict.fromkeys(["layout", "board", "solution"], "string"),
}
SUMMARY_TEXT = ["corpus", "entrant", "verdict", "bound", "caveat", "series"]


def run_study(file: str | os.PathLike[str], out: str | os.PathLike[str]) -> Study:
    """Run a study file into the folder `out`, or resume it there, as `ninefold study run` does.

    To external solvers, `python` and `python3` are this interpreter. It warns as `Study` does.

    Raises:
        StudyError: If the study cannot be run, or a puzzle cannot be read.

    """
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)])
    env = {"PATH": path, "NINEFOLD": installed_launcher()}
    for warning in _native.run_study(os.fspath(file), os.fspath(out), env, os.path.abspath(_native.__file__)):
        warnings.warn(warning, stacklevel=2)
    return Study(out)


class Study:
    """The results in a folder, whichever way the study was run. It prints as the ranking.

    It warns of its `caveats`, and of entrants that were wrong, crashed or refused a puzzle.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        import json

        self.folder = os.path.abspath(folder)
        """Where the records and `report.html` are."""
        self._findings = _native.Findings(self.folder)
        self.caveats = self._findings.caveats()
        """The reasons to doubt the figures, gravest first."""
        with _opened(os.path.join(self.folder, "manifest.json")) as file:
            self.manifest: dict[str, Any] = json.load(file)
            """What was run, and on what."""
        for warning in [*self.caveats, *self._failures()]:
            warnings.warn(warning, stacklevel=2)

    def __reduce__(self) -> tuple[type[Study], tuple[str]]:
        return Study, (self.folder,)

    def __repr__(self) -> str:
        return f"Study({self.folder!r})"

    def __str__(self) -> str:
        return str(self._findings)

    def summary_rows(self) -> list[dict[str, Any]]:
        """Return a dict for each entrant on each corpus, with the columns of `summary.csv`."""
        import json

        return [json.loads(line) for line in self._findings.jsonl().split("\n") if line]

    def record_rows(self) -> Iterator[dict[str, Any]]:
        """Yield a dict for each trial, as `records.jsonl` has it."""
        import json

        path = os.path.join(self.folder, "records.jsonl")
        with _opened(path) as file:
            for number, line in enumerate(file, 1):
                # A last line without its end was cut short.
                if line.endswith(b"\n") and line.strip():
                    try:
                        yield json.loads(line)
                    except ValueError as error:
                        raise StudyError(f"{path}:{number}: {error}") from None

    def summary(self) -> pd.DataFrame:
        """Return `summary_rows` as a pandas data frame."""
        rows = self.summary_rows()
        types = {name: "string" if name in SUMMARY_TEXT else None for name in (rows[0] if rows else [])}
        return _frame(rows, types)

    def records(self) -> pd.DataFrame:
        """Return `record_rows` as a pandas data frame. Boards stay text, and each counter has a column."""
        return _frame(map(_flat, self.record_rows()), dict(RECORD_COLUMNS))

    def _failures(self) -> Iterator[str]:
        for row in self.summary_rows():
            if failures := ", ".join(f"{row[end]} {end}" for end in ("wrong", "crashed", "unsupported") if row[end]):
                yield f"{row['entrant']} on {row['corpus']}: {failures}; the records say why"


def _opened(path: str) -> BinaryIO:
    try:
        return open(path, "rb")
    except OSError as error:
        raise StudyError(f"{path}: {error.strerror}") from error


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    for name, value in (record.pop("reference", None) or {}).items():
        record[f"reference_{name}"] = value
    for name, value in record.pop("counters", {}).items():
        is_taken = name in RECORD_COLUMNS and name not in ("guesses", "dead_ends")
        record[f"counter_{name}" if is_taken else name] = value
    return record


def _frame(rows: Iterable[dict[str, Any]], types: dict[str, str | None]) -> pd.DataFrame:
    """Build each column with its type. Left to guess, pandas makes floats of integers that have gaps."""
    import pandas as pd

    table = list(rows)
    names = dict.fromkeys([*types, *(name for row in table for name in row)])
    columns = {name: [row.get(name) for row in table] for name in names}
    return pd.DataFrame(
        {name: pd.Series(cells, dtype=types.get(name) or _type_of(cells)) for name, cells in columns.items()}
    )


def _type_of(cells: list[Any]) -> str:
    kinds = frozenset(type(cell) for cell in cells if cell is not None)
    if kinds == {int}:
        return "Int64" if max(filter(None, cells), default=0) < 2**63 else "UInt64"
    if kinds == {bool}:
        return "boolean"
    return "float64" if kinds <= {int, float} else "object"
