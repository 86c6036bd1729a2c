"""Series and data frames."""

import io
from collections.abc import Callable
from typing import Any

import pandas as pd
import pytest
from samples import CLASH, PUZZLE, SMALL, SMALL_SOLUTION, SOLUTION, UNSOLVABLE, cells

import ninefold

BATCH_FORMS: list[Callable[[Any], Any]] = [
    ninefold.solve_many,
    ninefold.count_many,
    ninefold.rate_many,
    ninefold.canonical_many,
    ninefold.validate_many,
    ninefold.to_text,
    lambda puzzles: ninefold.check_many(puzzles, [SOLUTION] * len(puzzles)),
]


@pytest.mark.parametrize("function", BATCH_FORMS)
def test_a_series_gives_a_series_with_its_index(function: Callable[[Any], Any]) -> None:
    answers = function(pd.Series([PUZZLE, SMALL], index=[7, 3]))
    assert (answers.index.tolist(), answers.tolist()) == ([7, 3], function([PUZZLE, SMALL]))
    assert function(pd.Series([], dtype=str)).dtype == answers.dtype


def test_answers_select_rows() -> None:
    frame = pd.DataFrame({"puzzle": [UNSOLVABLE, None, PUZZLE, CLASH]}, index=list("abcd"))
    _, statuses = ninefold.solve_many(frame.puzzle, with_status=True)
    assert statuses.to_dict() == {"a": "unsolvable", "b": "invalid", "c": "solved", "d": "invalid"}
    frame = frame[ninefold.validate_many(frame.puzzle)]
    assert ninefold.solve_many(frame.puzzle).to_dict() == {"a": None, "c": SOLUTION}
    assert frame[ninefold.count_many(frame.puzzle, limit=2) == 1].index.tolist() == ["c"]


@pytest.mark.parametrize("puzzle", [PUZZLE, SMALL])
@pytest.mark.parametrize("function", [*BATCH_FORMS, ninefold.to_array])
def test_numbers_and_tables_are_refused_with_advice(function: Callable[[Any], Any], puzzle: str) -> None:
    frame = pd.read_csv(io.StringIO(f"id,puzzle,a,b\n1,{puzzle.replace('.', '0')},2,3\n"))
    for numbers in (frame.puzzle, frame.puzzle.astype(float), frame.puzzle.tolist()):
        with pytest.raises(TypeError, match="dtype=str"):
            function(numbers)
    for table in (frame, frame.astype(str), frame[["puzzle"]], pd.DataFrame([[puzzle] * 16])):
        with pytest.raises(TypeError, match="pass one column"):
            function(table)


def test_answers_that_became_numbers_are_not_graded_as_wrong() -> None:
    with pytest.raises(TypeError, match="dtype=str"):
        ninefold.check_many([PUZZLE], pd.Series([int(SOLUTION)]))


def test_a_frame_may_have_a_column_for_each_cell() -> None:
    assert ninefold.solve_many(pd.DataFrame([cells(PUZZLE)])).tolist() == [cells(SOLUTION)]


def test_a_column_of_layouts_may_have_gaps() -> None:
    assert ninefold.count_many(["." * 16] * 2, layout=pd.Series(["2x2+x", None])) == [48, 288]


def test_two_series_are_paired_by_their_index() -> None:
    puzzles = pd.Series({"large": PUZZLE, "small": SMALL})
    answers = pd.Series({"small": SMALL_SOLUTION, "large": SOLUTION})
    layouts = pd.Series({"small": "2x2", "large": "3x3"})
    assert ninefold.check_many(puzzles, answers, layout=layouts).to_dict() == {"large": True, "small": True}
    with pytest.raises(ValueError, match="another index"):
        ninefold.check_many(puzzles, answers.reset_index(drop=True))
