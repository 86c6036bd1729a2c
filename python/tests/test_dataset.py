"""Grades, counters, duplicates and copies."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import HARD, PUZZLE, SMALL, SMALL_SOLUTION, SOLUTION
from test_agreement import program

import ninefold

SLIP = SOLUTION.replace("46", "64", 1)


def test_a_grade_has_a_reason_and_its_cells() -> None:
    assert ninefold.grade(PUZZLE, f"So: \\boxed{{{SOLUTION}}}") == ninefold.Grade("correct", None, 81, 81, 51, 51)
    wrong = ninefold.grade(PUZZLE, [int(digit) for digit in SLIP])
    assert (bool(wrong), wrong.mark, wrong.cells_right, wrong.blanks_right) == (False, "wrong", 79, 49)
    assert ninefold.grade(PUZZLE, "No idea.").reason == "the text has no 9x9 grid"
    assert ninefold.grade(PUZZLE, None).mark == "missing"
    assert ninefold.grade(PUZZLE, [1, 2, 3]).reason == "3 cells do not make a square board"
    destroyed = ninefold.grade(PUZZLE, "5.34679E+80")
    assert (destroyed.mark, destroyed.cells) == ("unreadable", None)
    with pytest.raises(ninefold.InvalidPuzzleError, match="a spreadsheet has destroyed"):
        ninefold.check_many([PUZZLE], ["5.34679E+80"])


def test_many_grades_are_columns() -> None:
    samples = pd.read_json(Path(__file__).parents[2] / "tests/data/model-text.jsonl", lines=True, dtype=False)
    assert ninefold.grade_many(samples.puzzle, samples.response).mark.tolist() == samples.grade.tolist()
    grades = ninefold.grade_many([PUZZLE] * 4, [SLIP, float("nan"), [1, 2, 3], "5.34679E+80"])
    assert grades["mark"] == ["wrong", "missing", "wrong", "unreadable"]
    assert (grades["cells"], grades["cells_right"]) == ([81, 81, 81, 0], [79, 0, 0, 0])
    answers = ninefold.to_array([SOLUTION] * 2).astype(int)
    answers[1, 2] = 256 + 4
    assert ninefold.grade_many(ninefold.to_array([PUZZLE] * 2), answers)["cells_right"].tolist() == [81, 80]


def test_counters_are_the_programs() -> None:
    rows = [json.loads(line)["stats"] for line in program("solve", "-sdlx", "--format=jsonl", PUZZLE, HARD)]
    counters = ninefold.counters_many(pd.Series([PUZZLE, HARD], index=[7, 7]), "dlx")
    assert counters.drop(columns="solutions").to_dict("records") == rows
    assert counters.dead_ends.iloc[1] > 0
    stopped, statuses = ninefold.counters_many([PUZZLE, HARD], max_guesses=1, with_status=True)
    assert (stopped["guesses"], statuses) == ([0, -1], ["counted", "stopped"])


def test_duplicates_by_solution_and_against_another_set() -> None:
    easier = (SOLUTION[:9] + PUZZLE[9:])[::-1]
    assert ninefold.duplicated([easier, HARD], against=[PUZZLE]) == [False, False]
    assert ninefold.duplicated([easier, HARD, HARD], against=[PUZZLE], by="solution") == [True, False, True]
    with pytest.raises(ninefold.UnsupportedError, match="no one solution"):
        ninefold.duplicated(["." * 81], by="solution")


@pytest.mark.parametrize("copies", [1, 600])
def test_copies_are_the_programs_in_every_form(copies: int) -> None:
    puzzles = [PUZZLE, HARD]
    solutions = ninefold.solve_many(puzzles)
    expected = program("convert", "--shuffle", "--seed=3", f"--copies={copies}", *puzzles)
    texts, answers = ninefold.shuffle_many(puzzles, solutions, copies=copies, seed=3)
    assert texts == expected
    assert all(ninefold.check_many(texts, answers))
    arrays = ninefold.to_array(puzzles, dtype="int64").reshape(2, 9, 9), ninefold.to_array(solutions)
    inputs, labels = ninefold.shuffle_many(*arrays, copies=copies, seed=3, threads=3)
    assert (inputs.shape, inputs.dtype, labels.shape) == ((2 * copies, 9, 9), np.int64, (2 * copies, 81))
    assert (ninefold.to_text(inputs), ninefold.to_text(labels)) == (texts, answers)
    series = ninefold.shuffle_many(pd.Series(puzzles, index=["a", "b"]), copies=copies, seed=3)
    assert series["b":].tolist() == expected[copies:]


def test_rules_move_with_their_copies() -> None:
    killer = f"{SMALL}@2x2+cage:r1c1,r1c2=5"
    assert all(ninefold.check_many(*ninefold.shuffle_many([killer], [SMALL_SOLUTION], copies=20)))
    assert ninefold.shuffle_many([SMALL], [None])[1] == [None]
    with pytest.raises(ninefold.UnsupportedError, match="its rules move with it"):
        ninefold.shuffle_many(ninefold.to_array([SMALL]), copies=20, layout="2x2+cage:r1c1,r1c2=5")


def test_values_that_are_all_one_too_high_are_refused() -> None:
    puzzles, solutions = ninefold.to_array([PUZZLE, HARD]), ninefold.to_array([SOLUTION] * 2)
    for call in (
        lambda: ninefold.solve_many(puzzles + 1, with_status=True),
        lambda: ninefold.validate_many(puzzles + 1),
        lambda: ninefold.solve(puzzles[0] + 1),
        lambda: ninefold.check(PUZZLE, solutions[0] + 1),
        lambda: ninefold.check_many(puzzles, solutions + 1),
        lambda: ninefold.grade_many(puzzles.tolist(), (solutions + 1).tolist()),
    ):
        with pytest.raises(ninefold.InvalidPuzzleError, match="one too high: subtract 1"):
            call()
    solutions[:, 2] = 10
    assert not ninefold.check_many(puzzles, solutions).any()


def test_a_column_of_puzzles_can_be_chosen(tmp_path: Path) -> None:
    (tmp_path / "two.csv").write_text(f"puzzle,harder\n{PUZZLE},{HARD}\n")
    assert [puzzle.text for puzzle in ninefold.read("two.csv", puzzle_column="harder")] == [HARD]
