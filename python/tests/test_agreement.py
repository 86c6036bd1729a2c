"""The package takes what the program takes, and gives what it gives."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from samples import HARD, PUZZLE, SMALL, SMALL_SOLUTION, SOLUTION
from test_process import SCRIPT

import ninefold


def program(*arguments: str | Path) -> list[str]:
    return subprocess.run([SCRIPT, *arguments], capture_output=True, text=True, check=False).stdout.splitlines()


def test_answers_get_the_same_marks(tmp_path: Path) -> None:
    rows = [SOLUTION[start : start + 9] for start in range(0, 81, 9)]
    answers = [
        SOLUTION,
        "\n".join(rows),
        " ".join(SOLUTION),
        json.dumps([list(map(int, row)) for row in rows]),
        f"{SOLUTION}@3x3",
        f"{SOLUTION} or so",
        f"{SOLUTION}\n{SOLUTION}",
        SOLUTION[::-1],
        PUZZLE,
        "nan",
    ]
    file = tmp_path / "answers.jsonl"
    file.write_text("".join(json.dumps({"puzzle": PUZZLE, "prediction": answer}) + "\n" for answer in answers))
    marks = [line.startswith("correct") for line in program("check", file)]
    assert marks[:5] == [True] * 5
    assert [ninefold.check(PUZZLE, answer) for answer in answers] == marks
    assert ninefold.check_many([PUZZLE] * len(answers), answers) == marks


def test_duplicates_are_found_in_disguise() -> None:
    puzzles = [PUZZLE, HARD, PUZZLE[::-1], PUZZLE.translate(str.maketrans("12", "21"))]
    assert ninefold.duplicated(puzzles) == [False, False, True, True]
    assert np.flatnonzero(ninefold.duplicated(ninefold.to_array(puzzles))).tolist() == [2, 3]
    with pytest.raises(ninefold.UnsupportedError, match="puzzle 1"):
        ninefold.duplicated([SMALL, f"{'.' * 16}@2x2+x"])


def test_families_of_techniques_and_shares_of_clues() -> None:
    assert ninefold.rate(PUZZLE, techniques=["singles"]).exact
    assert not ninefold.rate(HARD, techniques="singles,direct").exact
    assert ninefold.generate(2, seed=3, clues="45%") == program("generate", "-n2", "--seed=3", "--clues=45%")
    assert ninefold.generate(seed=3, rating="2.0..") == ninefold.generate(seed=3, rating=(2, None))


def test_region_labels_may_follow_the_cells_with_further_houses(tmp_path: Path) -> None:
    text = f"{'.' * 16} AABBAABBCCDDCCDD"
    (tmp_path / "jigsaw.txt").write_text(text)
    (puzzle,) = ninefold.read(tmp_path / "jigsaw.txt", layout="jigsaw+x")
    assert [ninefold.count(puzzle), ninefold.count(text, layout="jigsaw+x")] == [48, 48]
    assert ninefold.count_many([text], layout="jigsaw") == [288]
    assert ninefold.check(text, SMALL_SOLUTION, layout="jigsaw")
    with pytest.raises(ValueError, match="jigsaw:LABELS"):
        ninefold.solve([0] * 16, layout="jigsaw")


def test_errors_name_arguments_and_no_flags(tmp_path: Path) -> None:
    for text, advice in [("A" + "." * 255, 'alphabet="1-9A-G"'), (f"{'.' * 81} +anti-knight", "ignore_unread=True")]:
        (tmp_path / "one.txt").write_text(text)
        for call in (lambda: ninefold.read(tmp_path / "one.txt"), lambda text=text: ninefold.solve(text)):
            with pytest.raises(ninefold.Error, match=advice) as caught:
                call()
            assert "--" not in str(caught.value)
