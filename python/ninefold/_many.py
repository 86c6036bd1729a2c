"""Questions about many puzzles, on all cores and without the GIL."""

from __future__ import annotations

import array
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ninefold import _native
from ninefold._batch import Batch, Layouts, Puzzles
from ninefold._human import technique_names

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


def solve_many(
    puzzles: Puzzles,
    strategy: str = "auto",
    layout: Layouts = None,
    timeout: float | None = None,
    *,
    max_guesses: int | None = None,
    seed: int = 0,
    dtype: DTypeLike | None = None,
    threads: int | None = None,
    with_status: bool = False,
) -> Any:
    """Return a solution for each puzzle. One that has none gives all zeros in an array, and `None` in a list.

    Args:
        puzzles: An array of any integer type, with a shape such as (n, 81) or (n, 9, 9), which gives a new array of
            the same shape and type. Or a pandas Series, which gives a Series with the same index. Or any other
            iterable of puzzles, which gives a list.
        strategy: As for `solve`.
        layout: One for all the puzzles, or one for each, in their order. It adds to a puzzle's own.
        timeout: The most seconds for each puzzle.
        max_guesses: The most guesses for each puzzle.
        seed: The seed of a random strategy, from which each puzzle starts anew.
        dtype: Another integer type for the array that is returned. `uint8` is the quickest to fill.
        threads: By default one for each processor. The answers are the same for every number.
        with_status: Go on after a bad puzzle or a limit, and return the solutions and a word for each puzzle:
            `solved`, `unsolvable`, `invalid`, `stopped` or `unsupported`.

    Raises:
        Error: Without `with_status`, what `solve` raises for the first puzzle that fails, with its `index`.
        TypeError: For numbers in place of puzzles, or a data frame that has not a column for each cell.

    """
    batch = Batch(puzzles, layout, with_status)
    run = batch.run(threads, timeout, max_guesses)
    solutions, codes = batch.boards(lambda out: _native.solve_many(run, out, strategy, seed), dtype)
    return batch.with_statuses(solutions, codes, "solved") if with_status else solutions


def count_many(
    puzzles: Puzzles,
    strategy: str = "auto",
    layout: Layouts = None,
    timeout: float | None = None,
    *,
    limit: int | None = None,
    max_guesses: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    with_status: bool = False,
) -> Any:
    """Return each puzzle's number of solutions, up to `limit`. The rest is as for `solve_many`.

    The status is `counted`, or `at_least` at `limit`. With `invalid`, `stopped` or `unsupported`, the count is -1.
    """
    batch = Batch(puzzles, layout, with_status)
    packed, codes = _native.count_many(batch.run(threads, timeout, max_guesses), strategy, seed, limit)
    counts = batch.numbers(packed, "q")
    return batch.with_statuses(counts, codes, "counted") if with_status else counts


def counters_many(
    puzzles: Puzzles,
    strategy: str = "auto",
    layout: Layouts = None,
    timeout: float | None = None,
    *,
    limit: int | None = 1,
    max_guesses: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    with_status: bool = False,
) -> Any:
    """Return the work of finding each puzzle's first `limit` solutions, as a column for each counter.

    The columns are `solutions`, `guesses`, `dead_ends` (which others call backtracks), and the strategy's own. They are
    a data frame for a Series, and otherwise a dict. The rest is as for `count_many`.
    """
    batch = Batch(puzzles, layout, with_status)
    packed, codes = _native.counters_many(batch.run(threads, timeout, max_guesses), strategy, seed, limit)
    counters = batch.table({name: batch.numbers(values, "q") for name, values in packed})
    return batch.with_statuses(counters, codes, "counted") if with_status else counters


def rate_many(
    puzzles: Puzzles,
    *,
    layout: Layouts = None,
    timeout: float | None = None,
    techniques: Iterable[str] | None = None,
    threads: int | None = None,
    with_status: bool = False,
) -> Any:
    """Return each puzzle's rating as a float, or NaN unless it has one solution and the techniques suffice.

    The rest is as for `solve_many`. The status is `rated`, `unsolvable`, `multiple`, `invalid`, `stopped`,
    `unsupported`, or `at_least` where the techniques ran out. Only beside that status is a lower bound given.
    """
    batch = Batch(puzzles, layout, with_status)
    packed, codes = _native.rate_many(batch.run(threads, timeout), technique_names(techniques))
    if with_status:
        return batch.with_statuses(batch.numbers(packed, "d"), codes, "rated")
    ratings = array.array("d", packed)
    for index, code in enumerate(codes):
        if code:
            ratings[index] = math.nan
    return batch.numbers(ratings.tobytes(), "d")


def canonical_many(
    puzzles: Puzzles, *, layout: Layouts = None, threads: int | None = None, with_status: bool = False
) -> Any:
    """Return each puzzle's `canonical` form. The rest is as for `solve_many`.

    The status is `canonical`, `invalid` or `unsupported`.
    """
    batch = Batch(puzzles, layout, with_status)
    run = batch.run(threads)
    forms, codes = batch.boards(lambda out: _native.canonical_many(run, out))
    return batch.with_statuses(forms, codes, "canonical") if with_status else forms


def validate_many(puzzles: Puzzles, *, layout: Layouts = None, threads: int | None = None) -> Any:
    """Return a bool for each puzzle: whether it is a board that breaks no rule. `validate` names the fault."""
    batch = Batch(puzzles, layout, goes_on=True)
    return batch.successes(_native.validate_many(batch.run(threads)))


def to_array(puzzles: Puzzles, *, layout: Layouts = None, dtype: DTypeLike = "uint8") -> NDArray[Any]:
    """Return valid puzzles of one size as an array of shape (n, cells), with 0 for a blank.

    An array holds no layout, so a puzzle with houses or rules of its own raises `UnsupportedError`, unless `layout`
    has them too.
    """
    import numpy as np

    batch = Batch(puzzles, layout, goes_on=False)
    run = batch.run(None)
    out = np.zeros((len(batch.source), run.first_cells()), np.uint8)
    _native.convert_many(run, out)
    return out.astype(dtype, copy=False)


def to_text(puzzles: Puzzles, *, layout: Layouts = None) -> Any:
    """Return valid puzzles as a line of text each, with `.` for a blank, in a list or else a Series for a Series.

    A line is `CELLS@LAYOUT` unless the layout is the usual one for its size.
    """
    batch = Batch(puzzles, layout, goes_on=False)
    return batch.column(_native.convert_many(batch.run(None), None)[0])
