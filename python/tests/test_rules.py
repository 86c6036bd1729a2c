"""No function loses a puzzle's own houses or rules without a word."""

from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from samples import PUZZLE, SMALL_SOLUTION, cells

import ninefold

BLANK = "." * 16
CAGED = "2x2+cage:r1c1,r1c2=3"


def saved(text: str) -> ninefold.Puzzle:
    Path("puzzle.txt").write_text(text)
    return ninefold.read("puzzle.txt")[0]


def forms(layout: str) -> list[Any]:
    text = f"{BLANK}@{layout}"
    return [text, saved(text), saved(text).text, ninefold.Puzzle(BLANK, layout)]


def test_a_saved_killer_stays_unique() -> None:
    killer = ninefold.generate(kind="killer", seed=1, layout="2x2")
    assert ninefold.count(killer, layout="2x2") == ninefold.count(saved(killer), layout="2x2") == 1


@pytest.mark.parametrize(
    ("own", "given", "count"),
    [(CAGED, None, 48), (CAGED, "2x2", 48), (CAGED, CAGED, 48), (CAGED, "2x2+x", 8), ("2x2+x", CAGED, 8)],
)
def test_a_layout_adds_to_a_puzzles_own(own: str, given: str | None, count: int) -> None:
    puzzles = forms(own)
    assert [ninefold.count(puzzle, layout=given) for puzzle in puzzles] == [count] * 4
    assert ninefold.count_many(puzzles, layout=given) == [count] * 4
    assert ninefold.count_many(puzzles, layout=pd.Series([given] * 4)) == [count] * 4
    assert ninefold.count_many(ninefold.to_text(puzzles, layout=given)) == [count] * 4
    assert ninefold.check_many(puzzles, [SMALL_SOLUTION] * 4, layout=given) == [False] * 4


@pytest.mark.parametrize("layout", ["2X2 + X", "Latin:4", "jigsaw:;;;| C;|| CCD| CDDD"])
def test_a_puzzle_takes_every_spelling_of_a_layout(layout: str) -> None:
    given = "latin:4" if layout == "Latin:4" else "2x2"
    assert ninefold.count(ninefold.Puzzle(BLANK, layout), layout=given) == ninefold.count(BLANK, layout=layout)


def test_layouts_that_disagree_are_refused() -> None:
    for puzzle in forms("latin:4"):
        with pytest.raises(ninefold.InvalidPuzzleError, match="the layout given is jigsaw"):
            ninefold.count(puzzle, layout="jigsaw:AAABCABBCCDBCDDD")
        with pytest.raises(ninefold.InvalidPuzzleError, match="the layout given is 2x2"):
            ninefold.count(puzzle, layout="2x2")


@pytest.mark.parametrize("layout", ["", "junk", "2x2+junk", "2y2+x"])
def test_a_bad_layout_in_a_puzzle_is_never_ignored(layout: str) -> None:
    for given in (None, "2x2"):
        with pytest.raises(ValueError, match="layout"):
            ninefold.count(ninefold.Puzzle(BLANK, layout), layout=given)


@pytest.mark.parametrize("layout", [CAGED, "2x2+x", "latin:4", "jigsaw:AAABCABBCCDBCDDD"])
def test_conversions_keep_a_layout_or_refuse(layout: str) -> None:
    for puzzle in forms(layout):
        assert ninefold.count_many(ninefold.to_text([puzzle])) == [ninefold.count(BLANK, layout=layout)]
        assert ninefold.to_array([puzzle], layout=layout).tolist() == [cells(BLANK)]
        for given in (None,) if layout == "latin:4" else (None, "2x2"):
            with pytest.raises(ninefold.UnsupportedError, match=r"^puzzle 1: an array would lose"):
                ninefold.to_array([BLANK, puzzle], layout=given)
            with pytest.raises(ninefold.UnsupportedError):
                ninefold.canonical(puzzle, layout=given)


def test_the_usual_layout_needs_no_keeping() -> None:
    assert ninefold.to_text([*forms("2x2"), saved(PUZZLE)]) == [BLANK] * 4 + [PUZZLE]
    assert ninefold.to_array(forms("2x2")).shape == (4, 16)


def test_givens_that_break_a_rule_are_invalid() -> None:
    broken = f"14{BLANK[2:]}@{CAGED}"
    with pytest.raises(ninefold.InvalidPuzzleError, match="cage"):
        ninefold.solve(broken)
    with pytest.raises(ninefold.InvalidPuzzleError, match="cage"):
        ninefold.solve(cells(broken[:16]), layout=CAGED)
    assert ninefold.solve_many([broken], with_status=True) == ([None], ["invalid"])
    with pytest.raises(ninefold.InvalidPuzzleError, match=r"puzzle\.txt:1.*cage"):
        saved(f"{broken}\n{PUZZLE}\n")
    with pytest.warns(UserWarning, match="cage"):
        assert [puzzle.text for puzzle in ninefold.read("puzzle.txt", skip_invalid=True)] == [PUZZLE]


def test_a_layout_is_added_to_a_files_own() -> None:
    Path("set.csv").write_text(f'puzzle,layout\n{BLANK},"{CAGED}"\n')
    assert [puzzle.layout for puzzle in ninefold.read("set.csv", layout="2x2")] == [CAGED]
    with pytest.raises(ninefold.InvalidPuzzleError, match="the layout given is latin:4"):
        ninefold.read("set.csv", layout="latin:4")


def test_a_layout_beside_a_text_is_obeyed() -> None:
    text = f"{BLANK} 2x2+odd:r1c1"
    assert ninefold.count(text) == 144
    assert ninefold.count_many([BLANK, text] * 50, threads=2) == [288, 144] * 50


def test_a_rules_text_refuses_a_puzzle_that_is_not_unique_without_it() -> None:
    text = f'{{"puzzle": "{BLANK}", "rules": "Corners are odd."}}'
    with pytest.raises(ninefold.UnsupportedError, match="not read: 'rules'"):
        ninefold.count(text)
    assert ninefold.count_many([BLANK, text], with_status=True)[1] == ["counted", "unsupported"]
    with pytest.raises(ninefold.UnsupportedError, match=r"puzzle\.txt:1"):
        saved(text)
    assert [puzzle.text for puzzle in ninefold.read("puzzle.txt", ignore_unread=True)] == [BLANK]
    assert ninefold.count(text.replace(BLANK, PUZZLE)) == 1


def test_generated_text_carries_its_houses() -> None:
    (text,) = ninefold.generate(1, seed=1, layout="2x3+x")
    assert text.endswith("@2x3+x")
    assert ninefold.count(text) == 1


def test_an_analysis_names_the_rules_that_can_go_and_those_that_clash() -> None:
    unique = ninefold.analyse(".4.3.....3..2...", layout="2x2+odd:r1c1")
    assert (unique.status, unique.partial, unique.solution) == ("unique", False, "1423324143122134")
    assert unique.removable is not None
    assert unique.removable.rules == ["odd:r1c1"]
    broken = ninefold.analyse("..1.........4...", layout="2x2+even:r4c4+cage:r1c1,r1c2=3")
    assert (broken.status, broken.clash) == ("unsolvable", ninefold.Clues([(0, 2)], ["cage:r1c1,r1c2=3"]))
    stopped = ninefold.analyse("." * 81, max_guesses=200)
    assert (stopped.status, stopped.partial) == ("multiple", True)
    assert stopped.digits[8][8] | stopped.undecided[8][8] == set(range(1, 10)) != stopped.digits[8][8]
