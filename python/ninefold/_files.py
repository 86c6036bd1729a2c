"""Reading files of puzzles."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator

from ninefold import _native
from ninefold._errors import InvalidPuzzleError
from ninefold._forms import Puzzle


def read(
    path: str | os.PathLike[str],
    *,
    layout: str | None = None,
    alphabet: str | None = None,
    skip_invalid: bool = False,
) -> list[Puzzle]:
    """Return the puzzles of a file in any usual format, each with its layout.

    Args:
        path: Lines, grids, CSV, JSON, XML, NumPy arrays or other programs' saves, also packed by gzip or xz.
        layout: As for `solve`, or `jigsaw` if region labels follow each puzzle. By default it is inferred.
            It takes the place of a `layout` column, with a warning if that has rules or houses which it lacks.
        alphabet: The file's symbols in order, such as `0-F`. By default they are inferred.
        skip_invalid: Leave out a bad puzzle with a warning, and go on.

    Raises:
        InvalidPuzzleError: With the file, the line and the fault.
        OSError: If the file cannot be read.

    """
    return list(_puzzles(path, layout, alphabet, skip_invalid))


def scan(
    path: str | os.PathLike[str],
    *,
    layout: str | None = None,
    alphabet: str | None = None,
    skip_invalid: bool = False,
) -> Iterator[Puzzle]:
    """Yield the puzzles of `read` one at a time, in constant memory."""
    yield from _puzzles(path, layout, alphabet, skip_invalid)


def _puzzles(
    path: str | os.PathLike[str], layout: str | None, alphabet: str | None, skip_invalid: bool
) -> Iterator[Puzzle]:
    shared_layout = ""
    try:
        for item in _native.Records(os.fsdecode(path), layout, alphabet):
            if len(item) == 2:
                fault, can_go_on = item
                if not (skip_invalid and can_go_on):
                    raise InvalidPuzzleError(fault)
                warnings.warn(fault, stacklevel=3)
                continue
            text, own_layout, label, line, solution, doubts = item
            for doubt in doubts:
                warnings.warn(doubt, stacklevel=3)
            if own_layout != shared_layout:
                shared_layout = own_layout
            yield Puzzle(text, shared_layout, label, line, solution)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, os.strerror(error.errno), os.fspath(path)) from None
