"""Solving as a person does."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ninefold import _native
from ninefold._forms import AnyPuzzle, pack


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating:
    """How hard a puzzle is, on Sudoku Explainer's scale. It prints as `4.2`, or as `>=9.5` if it is not exact."""

    score: float
    """The rating of the hardest step."""
    exact: bool
    """False if the techniques ran out, so that `score` is only a lower bound."""
    pearl: float
    """The rating of the hardest step up to the first placement."""
    diamond: float
    """The rating of the first step."""
    technique: str | None
    """That of the hardest step, unless the techniques ran out or the grid was full."""

    def __str__(self) -> str:
        return f"{'' if self.exact else '>='}{self.score:.1f}"

    def __float__(self) -> float:
        """Give the score, or NaN if that is only a lower bound."""
        return self.score if self.exact else float("nan")


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One deduction, which prints as its `sentence`. Rows and columns count from 0, but from 1 in that."""

    technique: str
    rating: float
    sentence: str
    """The reason and the conclusion, in English."""
    placement: tuple[int, int, int] | None
    """The row, the column and the digit that it places."""
    removals: tuple[tuple[int, int, int], ...]
    """The candidates that it removes."""
    cells: tuple[tuple[int, int], ...]
    """The cells that it rests on."""

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """The steps that solve a puzzle, or that get as far as the techniques do. It prints a line for each."""

    steps: tuple[Step, ...]
    rating: Rating

    @property
    def solved(self) -> bool:
        """Whether the steps fill the grid."""
        return self.rating.exact

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps))


def _rating(score: float, exact: bool, pearl: float, diamond: float, technique: str | None) -> Rating:
    return Rating(score=score, exact=exact, pearl=pearl, diamond=diamond, technique=technique)


def _step(
    technique: str,
    rating: float,
    sentence: str,
    placement: tuple[int, int, int] | None,
    removals: list[tuple[int, int, int]],
    cells: list[tuple[int, int]],
) -> Step:
    return Step(
        technique=technique,
        rating=rating,
        sentence=sentence,
        placement=placement,
        removals=tuple(removals),
        cells=tuple(cells),
    )


def technique_names(techniques: Iterable[str] | None) -> list[str] | None:
    if isinstance(techniques, str):
        return techniques.split(",")
    return None if techniques is None else list(techniques)


def rate(
    puzzle: AnyPuzzle,
    *,
    layout: str | None = None,
    timeout: float | None = None,
    techniques: Iterable[str] | None = None,
) -> Rating:
    """Return how hard a puzzle is for a person who knows `techniques`, which are by default all.

    Each is a name such as `x-wing`, or a family such as `singles`.

    It raises `NotUniqueError` unless the puzzle has exactly one solution. The rest is as for `solve`.
    """
    cells, layout, _ = pack(puzzle, layout)
    return _rating(*_native.rate(cells, layout, timeout, technique_names(techniques)))


def explain(
    puzzle: AnyPuzzle,
    *,
    layout: str | None = None,
    timeout: float | None = None,
    techniques: Iterable[str] | None = None,
) -> Explanation:
    """Return every step of the solve, in words and as data. The arguments and exceptions are those of `rate`."""
    cells, layout, _ = pack(puzzle, layout)
    steps, rating = _native.explain(cells, layout, timeout, technique_names(techniques))
    return Explanation(steps=tuple(_step(*step) for step in steps), rating=_rating(*rating))


def hint(
    puzzle: AnyPuzzle,
    *,
    layout: str | None = None,
    timeout: float | None = None,
    techniques: Iterable[str] | None = None,
) -> Step | None:
    """Return the first step of `explain`, or `None` if the grid is full or no technique applies."""
    cells, layout, _ = pack(puzzle, layout)
    step = _native.hint(cells, layout, timeout, technique_names(techniques))
    return None if step is None else _step(*step)
