"""Questions about one puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, overload

from ninefold import _native
from ninefold._forms import AnyPuzzle, Puzzle, pack


@overload
def solve(
    puzzle: str | Puzzle,
    strategy: str = ...,
    layout: str | None = ...,
    timeout: float | None = ...,
    *,
    max_guesses: int | None = ...,
    seed: int = ...,
    threads: int = ...,
) -> str | None: ...
@overload
def solve(
    puzzle: AnyPuzzle,
    strategy: str = ...,
    layout: str | None = ...,
    timeout: float | None = ...,
    *,
    max_guesses: int | None = ...,
    seed: int = ...,
    threads: int = ...,
) -> Any: ...
def solve(
    puzzle: AnyPuzzle,
    strategy: str = "auto",
    layout: str | None = None,
    timeout: float | None = None,
    *,
    max_guesses: int | None = None,
    seed: int = 0,
    threads: int = 1,
) -> Any:
    """Return a solution in the form of the puzzle, or `None` if there is none.

    Args:
        puzzle: Text in any usual format, a flat or nested list, a NumPy array, or a `Puzzle`. 0 is a blank.
        strategy: A name from `strategies()`, or `name:key=value,key=value`.
        layout: Such as `2x3`, `3x3+x`, `jigsaw:LABELS`, or `jigsaw` if the labels follow the cells. It adds to any
            houses and rules that the puzzle has of its own. By default it is inferred from the size.
        timeout: The most seconds to search.
        max_guesses: The most guesses to make. Unlike a timeout, it stops at the same point on every run.
        seed: The seed of a random strategy.
        threads: How many `auto` may use if the puzzle turns out slow. 0 is one for each processor.

    Raises:
        InvalidPuzzleError: If the puzzle is no board, or breaks a rule.
        StoppedError: At a limit, or if an incomplete strategy gives up.
        UnsupportedError: If the strategy cannot take the puzzle.

    """
    if type(puzzle) is str:
        return _native.solve(puzzle, layout, strategy, seed, timeout, max_guesses, threads)
    cells, layout, unpack = pack(puzzle, layout)
    answer = _native.solve(cells, layout, strategy, seed, timeout, max_guesses, threads)
    return None if answer is None else unpack(answer)


def count(
    puzzle: AnyPuzzle,
    strategy: str = "auto",
    layout: str | None = None,
    timeout: float | None = None,
    *,
    limit: int | None = None,
    max_guesses: int | None = None,
    seed: int = 0,
    threads: int = 1,
) -> int:
    """Return the number of solutions, or `limit` if there are at least that many.

    `count(puzzle, limit=2) == 1` tests for uniqueness. The other arguments and the exceptions are those of `solve`.
    """
    cells, layout, _ = pack(puzzle, layout)
    return _native.count(cells, layout, strategy, seed, timeout, max_guesses, limit, threads)


def solutions(
    puzzle: AnyPuzzle,
    strategy: str = "auto",
    layout: str | None = None,
    timeout: float | None = None,
    *,
    limit: int | None = None,
    max_guesses: int | None = None,
    seed: int = 0,
) -> Iterator[Any]:
    """Return an iterator over the solutions, or the first `limit` of them, each in the form of the puzzle.

    The search keeps a little ahead of the loop, and ends when the iterator is dropped. `timeout` and `max_guesses`
    are for the whole loop, which raises `StoppedError` after the last solution found. The rest is as for `solve`.
    """
    cells, layout, unpack = pack(puzzle, layout)
    return map(unpack, _native.Solutions(cells, layout, strategy, seed, timeout, max_guesses, limit))


def validate(puzzle: AnyPuzzle, *, layout: str | None = None) -> bool:
    """Return `True`, or raise an `InvalidPuzzleError` that names the fault. A valid puzzle may have no solution."""
    cells, layout, _ = pack(puzzle, layout)
    _native.validate(cells, layout)
    return True


def canonical(puzzle: AnyPuzzle, *, layout: str | None = None) -> Any:
    """Return the row-minlex form, which two puzzles share exactly when one is the other in disguise.

    It raises `UnsupportedError` for pencilmarks, and unless the layout is plain boxes with a side of at most 9.
    """
    cells, layout, unpack = pack(puzzle, layout)
    return unpack(_native.canonical(cells, layout))


def strategies() -> dict[str, str]:
    """Return each strategy's name and summary. `ninefold strategies` also lists their options."""
    return dict(_native.strategies())
