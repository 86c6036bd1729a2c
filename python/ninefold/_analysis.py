"""What a setter asks of one puzzle."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from ninefold import _native
from ninefold._forms import AnyPuzzle, pack


@dataclass(frozen=True, slots=True)
class Clues:
    """Some of a puzzle's givens and rules."""

    givens: list[tuple[int, int]]
    """The row and column of each, from 0."""
    rules: list[str]
    """Each as the layout's text has it."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """What is certain about a puzzle."""

    status: str
    """`unique`, `multiple` or `unsolvable`. If it is partial, it may also be `solvable` or `unknown`."""
    partial: bool
    """Whether a limit stopped the search. Then more clues may be removable, and a clash may have some to spare."""
    solution: Any
    """The only one, in the form of the puzzle, or else `None`."""
    digits: list[list[set[int]]]
    """By row and column, the digits that a cell takes in some solution."""
    undecided: list[list[set[int]]]
    """Likewise, the digits that it may yet take. There are none unless it is partial."""
    removable: Clues | None
    """For a unique puzzle, the clues that can go, each by itself."""
    clash: Clues | None
    """For an unsolvable one, a minimal set of clues that have no solution."""


def _rows(cells: list[bytes]) -> list[list[set[int]]]:
    side = math.isqrt(len(cells))
    return [[set(digits) for digits in cells[start : start + side]] for start in range(0, len(cells), side)]


def analyse(
    puzzle: AnyPuzzle,
    *,
    layout: str | None = None,
    strategy: str = "auto",
    timeout: float | None = None,
    max_guesses: int | None = None,
    threads: int = 1,
) -> Analysis:
    """Return each cell's digits, and the clues that can go or that clash. The arguments are those of `solve`.

    The limits are for the whole analysis, which is `partial` if one is reached.
    """
    cells, layout, unpack = pack(puzzle, layout)
    found = _native.analyse(cells, layout, strategy, timeout, max_guesses, threads)
    return Analysis(
        found["status"],
        found["partial"],
        found["solution"] and unpack(found["solution"]),
        _rows(found["digits"]),
        _rows(found["undecided"]),
        found["removable"] and Clues(*found["removable"]),
        found["clash"] and Clues(*found["clash"]),
    )
