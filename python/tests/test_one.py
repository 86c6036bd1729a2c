"""Questions about one puzzle, in every form."""

import inspect
import math
import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

import numpy as np
import pytest
from samples import CLASH, EMPTY, HARD, PUZZLE, SMALL, SMALL_SOLUTION, SOLUTION, UNSOLVABLE, cells, rows

import ninefold

FORMS: list[Callable[[str], Any]] = [
    str,
    str.encode,
    list,
    cells,
    rows,
    lambda text: tuple(map(tuple, rows(text))),
    lambda text: [list(text[start : start + 9]) for start in range(0, 81, 9)],
    lambda text: [text[start : start + 9] for start in range(0, 81, 9)],
    lambda text: [[value or None for value in row] for row in rows(text)],
]


@pytest.mark.parametrize("form", FORMS)
def test_an_answer_has_the_form_of_its_puzzle(form: Callable[[str], Any]) -> None:
    assert ninefold.solve(form(PUZZLE)) == form(SOLUTION)
    assert list(ninefold.solutions(form(PUZZLE))) == [form(SOLUTION)]
    assert ninefold.canonical(form(SOLUTION)) == form(ninefold.canonical(SOLUTION))
    assert ninefold.solve(form(UNSOLVABLE)) is None
    assert ninefold.check(form(PUZZLE), form(SOLUTION))


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i2", "<u4", ">u8", "i8", "O", "U1"])
@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_an_array_keeps_its_shape_and_type(dtype: str, shape: tuple[int, ...]) -> None:
    puzzle = np.asfortranarray(np.array(cells(PUZZLE)).reshape(shape).astype(dtype))
    answer = ninefold.solve(puzzle)
    assert (answer.dtype, answer.shape, answer.flags.writeable) == (puzzle.dtype, shape, True)
    assert answer.astype(int).ravel().tolist() == cells(SOLUTION)


def test_a_masked_cell_is_blank() -> None:
    masked: Any = np.ma.masked_array(np.where(rows(PUZZLE), rows(PUZZLE), 9), np.equal(rows(PUZZLE), 0))
    assert ninefold.solve(masked).tolist() == rows(SOLUTION)


def test_text_may_be_a_grid_or_have_its_own_alphabet() -> None:
    assert ninefold.solve("\n".join(" ".join(map(str, row)) for row in rows(PUZZLE))) == SOLUTION
    full = ninefold.generate(seed=1, layout="4x4", kind="full")
    hexadecimal = "".join(f"{value - 1:X}" for value in cells(full))
    assert ninefold.solve("." * 5 + hexadecimal[5:]) == hexadecimal


@pytest.mark.parametrize("layout", ["2x2", "2x3", "3x2", "4x4", "latin:5", "3x3+x", "jigsaw:AAABCABBCCDBCDDD"])
def test_other_sizes_and_layouts(layout: str) -> None:
    full = ninefold.generate(seed=1, layout=layout, kind="full").partition("@")[0]
    puzzle = "..." + full[3:]
    assert ninefold.solve(puzzle, layout=layout) == full
    assert ninefold.solve(rows(puzzle), layout=layout) == rows(full)
    assert ninefold.solve(ninefold.Puzzle(puzzle, layout)) == full
    assert ninefold.solve_many(np.array([rows(puzzle)] * 3), layout=layout).tolist() == [rows(full)] * 3


def changed(value: Any) -> list[Any]:
    return [*cells(PUZZLE)[:11], value, *cells(PUZZLE)[12:]]


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (CLASH, "two 5s in row 1, at r1c1 and r1c3"),
        (rows(CLASH), "two 5s in row 1, at r1c1 and r1c3"),
        (PUZZLE[:80], "80"),
        (f"{PUZZLE}\n{PUZZLE}", "a second"),
        ("", "no puzzle"),
        ([], "no cells"),
        ([[]], "one row"),
        (cells(PUZZLE)[:80], "80 cells"),
        ([*rows(PUZZLE)[:8], [0] * 8], "row 9 has 8 cells"),
        ([*rows(PUZZLE)[:8], 0], "row 9 is 0"),
        ([0] * 65**2, "the limit is 64"),
        *((changed(bad), "at r2c3 is not an integer") for bad in (10, -1, 258, 2**70, True, np.True_, 2.0, "x", [2])),
        (np.array(changed(258)), "258 at r2c3"),
        (np.zeros(81), "float64"),
        (np.zeros(81, bool), "bool"),
        (np.zeros((2, 9, 9), int), "_many"),
        (np.zeros((3, 27), int), "row 1 has 27 cells"),
        (np.zeros(0, int), "no cells"),
    ],
)
def test_a_bad_board_raises_a_value_error_that_names_the_cause(puzzle: Any, cause: str) -> None:
    functions: list[Callable[[Any], Any]] = [ninefold.solve, ninefold.count, ninefold.solutions, ninefold.validate]
    for function in (*functions, ninefold.rate, ninefold.explain, ninefold.hint, ninefold.canonical):
        with pytest.raises(ValueError, match=cause) as caught:
            function(puzzle)
        assert caught.type is ninefold.InvalidPuzzleError


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"strategy": "dlxx"}, "dlx"),
        ({"layout": "3y3"}, "unknown layout"),
        ({"layout": ""}, "unknown layout"),
        ({"layout": "2x2"}, "16"),
        ({"timeout": -1}, "timeout"),
        ({"timeout": math.nan}, "timeout"),
        ({"max_guesses": -1}, "max_guesses"),
        ({"seed": 2**64}, "seed"),
    ],
)
def test_a_bad_option_is_named(options: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        ninefold.solve(PUZZLE, **options)
    with pytest.raises(ValueError, match=cause):
        ninefold.solve_many(np.array([cells(PUZZLE)]), **options)


@pytest.mark.parametrize("puzzle", [None, 5, {1: 2}, {1}])
def test_what_is_no_puzzle_is_a_type_error(puzzle: Any) -> None:
    with pytest.raises(TypeError, match="a puzzle is text"):
        ninefold.solve(puzzle)


@pytest.mark.parametrize(
    ("reason", "limit"), [("timeout", 0), ("timeout", 0.05), ("timeout", 0.15), ("max_guesses", 10)]
)
def test_a_limit_is_never_an_answer(reason: str, limit: float) -> None:
    options: dict[str, Any] = {reason: limit}
    with pytest.raises(ninefold.StoppedError) as caught:
        ninefold.count(EMPTY, **options)
    assert not isinstance(caught.value, ValueError)
    assert pickle.loads(pickle.dumps(caught.value)).reason == reason
    with pytest.raises(ninefold.StoppedError):
        list(ninefold.solutions(EMPTY, **options))
    assert ninefold.solve(PUZZLE, timeout=math.inf) == SOLUTION


def test_giving_up_is_not_no_solution() -> None:
    with pytest.raises(ninefold.StoppedError) as caught:
        ninefold.count(EMPTY, "human")
    assert caught.value.reason == "gave_up"


def test_counting_and_listing() -> None:
    assert [ninefold.count(puzzle) for puzzle in (PUZZLE, UNSOLVABLE, "." * 16)] == [1, 0, 288]
    assert ninefold.count("." * 16, layout="2x2+x") == 48
    assert ninefold.count(EMPTY, "dlx", limit=30_000) == 30_000  # This outlasts the first try on the caller's thread.
    assert ninefold.count(EMPTY, limit=7) == 7
    assert len(set(ninefold.solutions("." * 16))) == 288
    assert [len(list(ninefold.solutions(EMPTY, limit=limit))) for limit in (0, 3)] == [0, 3]
    assert len(set(islice(ninefold.solutions(EMPTY), 1000))) == 1000


def test_every_strategy_solves() -> None:
    names = ninefold.strategies()
    assert {"auto", "dlx", "naive"} <= set(names)
    assert {ninefold.solve(SMALL, name) for name in names} == {SMALL_SOLUTION}


def test_check() -> None:
    for wrong in (None, "", PUZZLE, SOLUTION[::-1], SMALL_SOLUTION, [[1, 2], [3]]):
        assert not ninefold.check(PUZZLE, wrong)
    assert not ninefold.check(EMPTY, SOLUTION, layout="3x3+x")


def test_ratings_and_steps() -> None:
    rating = ninefold.rate(PUZZLE)
    assert (str(rating), float(rating), rating.technique) == ("1.2", 1.2, "hidden-single")
    explanation = ninefold.explain(rows(PUZZLE))
    assert (explanation.rating, explanation.solved, explanation.steps[0]) == (rating, True, ninefold.hint(rows(PUZZLE)))
    grid = rows(PUZZLE)
    for row, column, digit in filter(None, (step.placement for step in explanation.steps)):
        grid[row][column] = digit
    assert grid == rows(SOLUTION)
    assert ninefold.hint(SOLUTION) is None
    assert str(ninefold.rate(HARD, techniques=["hidden-single"])).startswith(">=")
    assert ninefold.rate(PUZZLE) == rating


def test_a_step_counts_from_0_and_its_sentence_from_1() -> None:
    step = ninefold.explain(PUZZLE).steps[0]
    assert step.placement == (4, 2, 6)
    assert step in set(ninefold.explain(PUZZLE).steps)
    assert str(step) == step.sentence == "In box 4, 6 fits only in r5c3. So r5c3 is 6."


@pytest.mark.parametrize("function", [ninefold.rate, ninefold.explain, ninefold.hint])
def test_not_unique_says_which_way(function: Callable[[str], Any]) -> None:
    for puzzle, cause, reason in ((EMPTY, "several", "multiple"), (UNSOLVABLE, "no solution", "unsolvable")):
        with pytest.raises(ninefold.NotUniqueError, match=cause) as caught:
            function(puzzle)
        assert caught.value.reason == pickle.loads(pickle.dumps(caught.value)).reason == reason


def test_only_the_searches_take_options_by_position() -> None:
    searches = {"solve", "count", "solutions", "solve_many", "count_many", "counters_many"}
    for name, function in inspect.getmembers(ninefold, inspect.isfunction):
        parameters = inspect.signature(function).parameters.values()
        options = [p.name for p in parameters if p.kind is not p.KEYWORD_ONLY and p.default is not p.empty]
        optional_data = {"generate": ["n"], "shuffle_many": ["solutions"]}
        expected = ["strategy", "layout", "timeout"] if name in searches else optional_data.get(name, [])
        assert options == expected, name


def test_canonical_forms() -> None:
    assert ninefold.canonical(PUZZLE[::-1]) == ninefold.canonical(PUZZLE) != ninefold.canonical(HARD)
    with pytest.raises(ninefold.UnsupportedError, match="no canonical form"):
        ninefold.canonical(EMPTY, layout="3x3+x")


def test_generate() -> None:
    puzzles = ninefold.generate(3, seed=1, clues=30, symmetry="rotate180", rating=(None, 2.3))
    assert [(81 - puzzle.count("."), ninefold.count(puzzle)) for puzzle in puzzles] == [(30, 1)] * 3
    assert max(ninefold.rate_many(puzzles)) <= 2.3
    assert ninefold.generate(0) == []
    assert ninefold.generate() != ninefold.generate()
    with pytest.raises(ValueError, match="at least 17"):
        ninefold.generate(clues=16)
    with pytest.raises(ValueError, match="the choices are unique"):
        ninefold.generate(kind="nice")
    with pytest.raises(ninefold.StoppedError):
        ninefold.generate(clues=17, timeout=0.05)


def test_a_killer_carries_its_cages_in_its_text() -> None:
    killer = ninefold.generate(seed=1, kind="killer", layout="2x3")
    givens, layout = killer.split("@")
    assert ninefold.count(killer, limit=2) == ninefold.count(rows(givens), layout=layout, limit=2) == 1
    assert ninefold.check(killer, ninefold.solve(killer))
    assert ninefold.to_text([ninefold.Puzzle(givens, layout)]) == [killer]
    with pytest.raises(ninefold.UnsupportedError):
        ninefold.solve(killer, "simd")
    with pytest.raises(ninefold.UnsupportedError):
        ninefold.rate(killer)


@pytest.mark.parametrize("side", [10, 16, 25, 36])
def test_a_lone_digit_survives_as_text(side: int) -> None:
    boards = np.zeros((side, side * side), np.uint8)
    boards[:, 1] = range(1, side + 1)
    assert np.array_equal(ninefold.to_array(ninefold.to_text(boards)), boards)


def test_zero_is_a_digit_in_rows_of_0_to_f() -> None:
    text = "0F" + "." * 254
    answer = ninefold.solve([list(text[start : start + 16]) for start in range(0, 256, 16)])
    assert answer is not None
    assert (answer[0][:2], sorted(answer[0])) == (["0", "F"], list("0123456789ABCDEF"))


def test_digits_from_zero_and_one_hot_arrays_are_refused() -> None:
    values = np.array(cells(PUZZLE))
    from_zero = [None if value == 0 else value - 1 for value in cells(PUZZLE)]
    one_hot = np.eye(10, dtype=np.uint8)[values.reshape(9, 9), 1:]
    for puzzle in (values - 1, from_zero, np.ma.masked_less(values - 1, 0), one_hot):
        with pytest.raises(ninefold.InvalidPuzzleError):
            ninefold.solve(puzzle)
    for batch in ((values - 1)[None], one_hot, one_hot.reshape(1, 729)):
        with pytest.raises(ninefold.InvalidPuzzleError):
            ninefold.solve_many(batch)


def test_threads_do_not_share_a_solver() -> None:
    jobs = [(PUZZLE, "auto"), (SMALL, "dlx"), (UNSOLVABLE, "auto")] * 100
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: ninefold.solve(*job), jobs)) == [SOLUTION, SMALL_SOLUTION, None] * 100


def test_threads_on_one_puzzle_change_no_answer() -> None:
    for threads in (1, 3, 0):
        assert ninefold.count("." * 25, layout="latin:5", threads=threads) == 161_280
        assert ninefold.solve(HARD, threads=threads) == ninefold.solve(HARD)
        assert ninefold.analyse(SMALL, threads=threads) == ninefold.analyse(SMALL)
