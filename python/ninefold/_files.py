"""Reading files of puzzles."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator

from ninefold import _native
from ninefold._errors import InvalidPuzzleError, UnsupportedError
from ninefold._forms import Puzzle


def read(
    path: str | os.PathLike[str],
    *,
    layout: str | None = None,
    alphabet: str | None = None,
    puzzle_column: str | None = None,
    skip_invalid: bool = False,
    ignore_unread: bool = False,
) -> list[Puzzle]:
    """Return the puzzles of a file in any usual format, each with its layout.

    Args:
        path: Lines, grids, CSV, JSON, XML, NumPy arrays or other programs' saves, also packed by gzip or xz.
        layout: As for `solve`. By default it is inferred.
            It is added to whatever the file says, and is an error where the two conflict.
        alphabet: The file's symbols in order, such as `0-F`. By default they are inferred.
        puzzle_column: The column or JSON member to read, where several hold puzzles.
        skip_invalid: Leave out a bad puzzle with a warning, and go on.
        ignore_unread: Take a puzzle as far as it was read, though words, drawings or data beside it were not.

    Raises:
        InvalidPuzzleError: With the file, the line and the fault.
        UnsupportedError: If something that was not read could change a puzzle's answer.
        OSError: If the file cannot be read.

    """
    return list(_puzzles(path, layout, alphabet, puzzle_column, skip_invalid, ignore_unread))


def scan(
    path: str | os.PathLike[str],
    *,
    layout: str | None = None,
    alphabet: str | None = None,
    puzzle_column: str | None = None,
    skip_invalid: bool = False,
    ignore_unread: bool = False,
) -> Iterator[Puzzle]:
    """Yield the puzzles of `read` one at a time, in constant memory."""
    yield from _puzzles(path, layout, alphabet, puzzle_column, skip_invalid, ignore_unread)


def _puzzles(
    path: str | os.PathLike[str],
    layout: str | None,
    alphabet: str | None,
    column: str | None,
    skip_invalid: bool,
    ignore_unread: bool,
) -> Iterator[Puzzle]:
    shared_layout = ""
    try:
        for item in _native.Records(os.fsdecode(path), layout, alphabet, column, ignore_unread):
            if len(item) == 3:
                fault, can_go_on, is_unread = item
                if not (skip_invalid and can_go_on):
                    raise (UnsupportedError if is_unread else InvalidPuzzleError)(fault)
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
