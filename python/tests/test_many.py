"""Batches."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from samples import CLASH, EMPTY, HARD, PUZZLE, SMALL, SMALL_SOLUTION, SOLUTION, UNSOLVABLE, cells, rows

import ninefold

PUZZLES = np.array([rows(PUZZLE), rows(UNSOLVABLE), rows(PUZZLE[::-1])])
SOLUTIONS = np.array([rows(SOLUTION), rows(EMPTY), rows(SOLUTION[::-1])])
TYPES = [order + kind + size for order in "<>" for kind in "iu" for size in "1248"]


def unaligned(array: Any) -> Any:
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


VIEWS: list[Callable[[Any], Any]] = [
    lambda array: array,
    lambda array: array.reshape(-1, 81),
    lambda array: np.asfortranarray(array.reshape(-1, 81)),
    np.asfortranarray,
    lambda array: array[::-2],
    lambda array: array[:, ::-1, ::-1],
    lambda array: array[:, :, ::-1],
    lambda array: array.transpose(0, 2, 1),
    lambda array: np.repeat(array, 2, axis=2)[:, :, ::2],
    lambda array: np.broadcast_to(array[0], (700, 9, 9)),
    lambda array: array[:0],
    unaligned,
]


@pytest.mark.parametrize("dtype", TYPES)
def test_any_integer_type_and_strides(dtype: str) -> None:
    for view in VIEWS:
        puzzles = view(PUZZLES.astype(dtype))
        answers = ninefold.solve_many(puzzles)
        assert (answers.dtype, answers.shape) == (puzzles.dtype, puzzles.shape)
        assert np.array_equal(answers, view(SOLUTIONS))
        assert np.array_equal(puzzles, view(PUZZLES))
    narrow = ninefold.solve_many(PUZZLES.astype(dtype), dtype="uint8")
    assert (narrow.dtype.name, narrow.tolist()) == ("uint8", SOLUTIONS.tolist())


@pytest.mark.parametrize("dtype", TYPES)
def test_no_value_wraps_round(dtype: str) -> None:
    limits = np.iinfo(np.dtype(dtype).newbyteorder("="))
    for value in (10, -1, -252, 200, 260, 2**32 + 4, limits.min, limits.max):
        if value and limits.min <= value <= limits.max:
            puzzles = PUZZLES.astype(dtype)
            puzzles[1, 0, 2] = value
            with pytest.raises(ninefold.InvalidPuzzleError, match=f"^puzzle 1: {value} at r1c3") as caught:
                ninefold.solve_many(puzzles)
            assert caught.value.index == 1
            assert ninefold.validate_many(puzzles).tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("puzzles", "cause"),
    [
        (PUZZLES.astype(float), "float64"),
        (PUZZLES.astype(bool), "bool"),
        (PUZZLES.astype("m8[s]"), "timedelta"),
        (PUZZLES[0], "one puzzle"),
        (rows(EMPTY), "one puzzle"),
        (PUZZLES[0].ravel(), "shape"),
        (PUZZLES.reshape(3, 3, 27), "shape"),
        (np.zeros((2, 80), int), "shape"),
        (np.zeros((2, 0), int), "0 cells"),
        (np.array(5), "shape"),
        ([PUZZLE, CLASH, "junk"], "puzzle 1: two 5s"),
        ([PUZZLE, [[1, 2], [3]]], "puzzle 1: row 2"),
        ([PUZZLE, None], "puzzle 1: a puzzle is text"),
    ],
)
def test_a_bad_batch_names_the_cause(puzzles: Any, cause: str) -> None:
    with pytest.raises(ninefold.InvalidPuzzleError, match=cause):
        ninefold.solve_many(puzzles)


def test_one_text_is_no_batch() -> None:
    with pytest.raises(TypeError, match="several puzzles"):
        ninefold.solve_many(PUZZLE)


def test_a_list_may_mix_forms_and_sizes() -> None:
    puzzles: list[Any] = [PUZZLE, rows(SMALL), UNSOLVABLE, cells(PUZZLE), ninefold.Puzzle(SMALL, "2x2")]
    assert ninefold.solve_many(iter(puzzles)) == [SOLUTION, rows(SMALL_SOLUTION), None, cells(SOLUTION), SMALL_SOLUTION]
    assert ninefold.solve_many([]) == []


def test_each_puzzle_may_have_its_own_layout() -> None:
    layouts = ["2x2+x", None, "latin:4"]
    assert ninefold.count_many(["." * 16] * 3, layout=layouts) == [48, 288, 576]
    assert ninefold.count_many(np.zeros((3, 4, 4), int), layout=layouts).tolist() == [48, 288, 576]
    for puzzles in (["." * 16], np.zeros((1, 16), int)):
        with pytest.raises(ValueError, match="3 layouts for 1 puzzles"):
            ninefold.count_many(puzzles, layout=layouts)


@pytest.mark.parametrize("form", [list, lambda texts: np.array([cells(text) for text in texts])])
def test_statuses(form: Callable[[list[str]], Any]) -> None:
    puzzles = form([PUZZLE, UNSOLVABLE, CLASH, EMPTY])
    _, statuses = ninefold.solve_many(puzzles, max_guesses=10, with_status=True)
    assert list(statuses) == ["solved", "unsolvable", "invalid", "stopped"]
    counts, statuses = ninefold.count_many(puzzles, limit=5, with_status=True)
    assert (list(counts), list(statuses)) == ([1, 0, -1, 5], ["counted", "counted", "invalid", "at_least"])
    ratings, statuses = ninefold.rate_many(puzzles, with_status=True)
    assert list(statuses) == ["rated", "unsolvable", "invalid", "multiple"]
    assert ratings[0] == 1.2
    assert all(map(math.isnan, ratings[1:]))
    _, statuses = ninefold.canonical_many(form([EMPTY, EMPTY]), layout=["3x3", "3x3+x"], with_status=True)
    assert list(statuses) == ["canonical", "unsupported"]


def test_a_limit_raises_and_ends_the_other_searches() -> None:
    with pytest.raises(ninefold.StoppedError, match=r"^puzzle 1: the time limit"):
        ninefold.count_many([PUZZLE, EMPTY], timeout=0.2)
    with pytest.raises(ninefold.InvalidPuzzleError):
        ninefold.count_many([CLASH, EMPTY, EMPTY])


def test_a_lower_bound_does_not_pass_for_a_rating() -> None:
    exact, bound = ninefold.rate_many([PUZZLE, HARD], techniques=["hidden-single"])
    assert exact == 1.2
    assert np.isnan(bound)
    assert np.isnan(float(ninefold.rate(HARD, techniques=["hidden-single"])))


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_batches_agree_with_single_calls(threads: int | None) -> None:
    texts = ninefold.generate(10, seed=2, layout="2x3", threads=threads) * 30
    array = ninefold.to_array(texts, dtype=np.int32)
    assert ninefold.to_text(array) == texts
    answers = ninefold.solve_many(array, threads=threads)
    assert ninefold.to_text(answers) == list(map(ninefold.solve, texts))
    forms = ninefold.canonical_many(array[:10], threads=threads)
    assert ninefold.to_text(forms) == ninefold.canonical_many(texts[:10]) == list(map(ninefold.canonical, texts[:10]))
    answers[5, 0] = -1
    answers[6] = answers[7]
    assert np.flatnonzero(~ninefold.check_many(array, answers, threads=threads)).tolist() == [5, 6]


def test_checking() -> None:
    answers: list[Any] = [rows(SOLUTION), None, "junk", [1, 2]]
    assert ninefold.check_many([PUZZLE] * 4, answers) == [True, False, False, False]
    with pytest.raises(ValueError, match="2 answers for 3 puzzles"):
        ninefold.check_many(PUZZLES, SOLUTIONS[:2])


def test_nine_nested_lists_are_a_batch() -> None:
    assert ninefold.solve_many([rows(PUZZLE)] * 9) == [rows(SOLUTION)] * 9


def test_floats_are_refused_and_not_graded_as_wrong() -> None:
    floats = SOLUTIONS.astype(float)
    for answers in (floats, list(floats), floats.tolist()):
        with pytest.raises(ninefold.InvalidPuzzleError, match="float"):
            ninefold.check_many(PUZZLES, answers)
        with pytest.raises(ninefold.InvalidPuzzleError, match="float"):
            ninefold.check(PUZZLE, answers[0])


def test_an_array_holds_one_size_and_no_pencilmarks() -> None:
    assert ninefold.to_array([]).shape == (0, 81)
    with pytest.raises(ValueError, match="puzzle 1: 16 cells, but the first puzzle has 81"):
        ninefold.to_array([PUZZLE, SMALL])
    with pytest.raises(ninefold.UnsupportedError, match="pencilmarks"):
        ninefold.to_array(["12......." + "123456789" * 80])
