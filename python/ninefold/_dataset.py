"""Grading answers, finding duplicates, and making copies in disguise."""

from __future__ import annotations

import array
import math
import operator
from dataclasses import dataclass
from typing import Any, Literal

from ninefold import _native
from ninefold._batch import Batch, Layouts, Puzzles
from ninefold._errors import InvalidPuzzleError
from ninefold._forms import AnyPuzzle, OneTooHighError, pack, refuse_floats, unchanged
from ninefold._pandas import aligned, is_missing, series

COUNTS = ("cells", "cells_right", "blanks", "blanks_right")


@dataclass(frozen=True, slots=True)
class Grade:
    """How right an answer is. The counts are `None` if there is no solution to count against, or it is unreadable."""

    mark: str
    """`correct`, `wrong`, `missing`, or `unreadable` if a spreadsheet has rounded it."""
    reason: str | None
    """Why it is not correct."""
    cells: int | None
    cells_right: int | None
    blanks: int | None
    """The cells that the puzzle does not give."""
    blanks_right: int | None

    def __bool__(self) -> bool:
        """Say whether it is correct."""
        return self.mark == "correct"


def _offer(answer: Any) -> tuple[str | bytes, str | None]:
    """Give an answer as the native half takes it, and the reason if it is no board."""
    if is_missing(answer):
        return "", None
    try:
        return pack(answer, None).cells, None
    except OneTooHighError:
        raise
    except InvalidPuzzleError as error:
        refuse_floats(answer)
        return b"", str(error)


def check(puzzle: AnyPuzzle, answer: AnyPuzzle | None, *, layout: str | None = None) -> bool:
    """Return whether `grade` would mark the answer correct. One that a spreadsheet has rounded raises."""
    cells, layout, _ = pack(puzzle, layout)
    return _native.check(cells, layout, _offer(answer)[0])


def grade(puzzle: AnyPuzzle, answer: AnyPuzzle | None, *, layout: str | None = None) -> Grade:
    r"""Return an answer's mark, the reason for it, and how many of its cells are right.

    Any solution is correct. In a text, it is what the last answer tag or `\boxed{}` holds, or else the last grid.
    """
    (cells, layout, _), (offered, fault) = pack(puzzle, layout), _offer(answer)
    mark, reason, counts = _native.grade(cells, layout, offered)
    return Grade(mark, fault or reason, *(None if count < 0 else count for count in counts))


def _beside(batch: Batch, puzzles: Any, others: Any, name: str) -> Batch:
    """Take an answer or a solution for each puzzle."""
    beside = Batch(aligned(others, puzzles, name), None, goes_on=True)
    if batch.array is not None and beside.array is not None:
        shapes = batch.array.shape, beside.array.shape
        if math.prod(shapes[0][1:]) != math.prod(shapes[1][1:]):
            raise ValueError(f"the puzzles have the shape {shapes[0]}, but the {name} {shapes[1]}")
    return beside


def _offers(batch: Batch, puzzles: Any, answers: Any) -> tuple[Any, dict[int, str | None]]:
    offered, faults = _beside(batch, puzzles, answers, "answers"), {}
    for index, answer in offered.rejects.items():
        offered.items[index], faults[index] = _offer(answer)
    return offered.source, faults


def check_many(puzzles: Puzzles, answers: Puzzles, *, layout: Layouts = None, threads: int | None = None) -> Any:
    """Return a bool for each puzzle: whether its answer solves it. An invalid puzzle raises, as in `solve_many`."""
    batch = Batch(puzzles, layout, goes_on=False)
    return batch.successes(_native.check_many(batch.run(threads), _offers(batch, puzzles, answers)[0]))


def grade_many(puzzles: Puzzles, answers: Puzzles, *, layout: Layouts = None, threads: int | None = None) -> Any:
    """Return a column for each field of a `Grade`: a data frame for a Series, and otherwise a dict.

    An answer whose cells are not counted has 0 for each count, so sums leave it out.
    """
    batch = Batch(puzzles, layout, goes_on=False)
    offered, faults = _offers(batch, puzzles, answers)
    grades = _native.grade_many(batch.run(threads), offered)
    columns = {
        "mark": batch.words([mark for mark, _, _ in grades]),
        "reason": batch.words([faults.get(index) or reason for index, (_, reason, _) in enumerate(grades)]),
    }
    for place, name in enumerate(COUNTS):
        columns[name] = batch.numbers(array.array("q", [max(counts[place], 0) for *_, counts in grades]).tobytes(), "q")
    return batch.table(columns)


def duplicated(
    puzzles: Puzzles,
    *,
    against: Puzzles | None = None,
    by: Literal["puzzle", "solution"] = "puzzle",
    layout: str | None = None,
    threads: int | None = None,
) -> Any:
    """Return a bool for each puzzle: whether `ninefold dedup` would leave it out.

    Args:
        puzzles: As for `solve_many`. One that has no `canonical` form raises.
        against: Puzzles that count as earlier, such as a training set.
        by: With `solution`, two puzzles are the same if their one solution is, in any disguise.
        layout: One for all the puzzles.
        threads: By default one for each processor.

    """
    if by not in ("puzzle", "solution"):
        raise ValueError(f"by is 'puzzle' or 'solution', not {by!r}")
    batch = Batch(puzzles, layout, goes_on=False)
    earlier = None if against is None else Batch(against, layout, goes_on=False).run(threads)
    return batch.numbers(_native.duplicated(batch.run(threads), earlier, by == "solution"), "?")


def shuffle_many(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    copies: int = 1,
    seed: int = 0,
    layout: Layouts = None,
    threads: int | None = None,
) -> Any:
    """Return `copies` disguises of each puzzle in turn, the same as `ninefold convert --shuffle` writes.

    With `solutions`, return a pair: the puzzles, and their solutions in the same disguises. A Series has each index
    repeated. The rest is as for `solve_many`.
    """
    if operator.index(copies) < 1:
        raise ValueError(f"copies must be at least 1, not {copies}")
    batches = [Batch(puzzles, layout, goes_on=False)]
    if solutions is not None:
        batches.append(_beside(batches[0], puzzles, solutions, "solutions"))
        if (batches[0].array is None) != (batches[1].array is None):
            raise TypeError("the puzzles and the solutions must both be arrays of integers, or neither")
        for index, solution in batches[1].rejects.items():
            if not is_missing(solution):
                raise InvalidPuzzleError("its solution is no board", index)
    asked = batches[0].run(threads), None if solutions is None else batches[1].source, copies, seed
    if batches[0].array is None:
        pairs = _native.shuffle_items(*asked)
        made = [
            _unpacked(batch, [pair[part] for pair in pairs], copies, batches[0]) for part, batch in enumerate(batches)
        ]
    else:
        import numpy as np

        made = [np.zeros((len(batch.array) * copies, *batch.array.shape[1:]), batch.array.dtype) for batch in batches]
        _native.shuffle_arrays(*asked, made)
    return made[0] if solutions is None else tuple(made)


def _unpacked(batch: Batch, boards: list[Any], copies: int, puzzles: Batch) -> Any:
    unpackers = batch.unpackers or [unchanged] * len(batch.items)
    boards = [None if board is None else unpackers[number // copies](board) for number, board in enumerate(boards)]
    return boards if puzzles.index is None else series(boards, puzzles.index.repeat(copies), "object")
