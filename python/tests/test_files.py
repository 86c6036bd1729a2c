"""Reading files."""

import gzip
import json
from pathlib import Path

import pandas as pd
import pytest
from samples import CLASH, PUZZLE, SMALL, SOLUTION

import ninefold


def test_a_table_with_labels_and_solutions(tmp_path: Path) -> None:
    path = tmp_path / "set.csv.gz"
    path.write_bytes(gzip.compress(f"id,puzzle,solution\nfirst,{PUZZLE.replace('.', '0')},{SOLUTION}\n".encode()))
    assert ninefold.read(path) == [ninefold.Puzzle(PUZZLE, "3x3", "first", 2, SOLUTION)]


def test_each_puzzle_keeps_its_layout(tmp_path: Path) -> None:
    path, layouts = tmp_path / "set.jsonl", ["2x2+x", "2x2", "latin:4"]
    path.write_text("".join(json.dumps({"layout": layout, "puzzle": "." * 16}) + "\n" for layout in layouts))
    puzzles = ninefold.read(path)
    table = pd.DataFrame(puzzles)
    assert list(map(ninefold.count, puzzles)) == ninefold.count_many(ninefold.scan(path)) == [48, 288, 576]
    assert ninefold.count_many(table["text"], layout=table["layout"]).tolist() == [48, 288, 576]
    assert ninefold.count_many(table["text"]).tolist() == [48, 288, 576]


def test_a_killer_keeps_its_cages(tmp_path: Path) -> None:
    path = tmp_path / "killer.jsonl"
    path.write_text(json.dumps({"layout": "2x2+cage:r1c1,r1c2=3", "puzzle": "." * 16}))
    (killer,) = ninefold.read(path)
    assert ninefold.count(killer) == 288 // 6
    assert {solution[:2] for solution in ninefold.solutions(killer)} == {"12", "21"}
    assert not ninefold.check(killer, "1423324143122134")
    with pytest.raises(ninefold.InvalidPuzzleError, match="cage"):
        ninefold.validate("14" + "." * 14, layout=killer.layout)


def test_a_bad_puzzle_raises_or_is_skipped_aloud(tmp_path: Path) -> None:
    path = tmp_path / "set.txt"
    path.write_text(f"{PUZZLE}\n{CLASH}\n{PUZZLE}\n")
    with pytest.raises(ninefold.InvalidPuzzleError, match=r"set\.txt:2.*two 5s"):
        ninefold.read(path)
    with pytest.warns(UserWarning, match=r"set\.txt:2.*two 5s"):
        assert [puzzle.line for puzzle in ninefold.read(path, skip_invalid=True)] == [1, 3]


def test_a_wrong_solution_is_not_handed_on(tmp_path: Path) -> None:
    path = tmp_path / "set.csv"
    path.write_text(f"puzzle,solution\n{PUZZLE},{SOLUTION[::-1]}\n")
    with pytest.warns(UserWarning, match="solution is wrong"):
        assert ninefold.read(path)[0].solution is None


def test_a_file_that_cannot_be_read_to_its_end_is_never_skipped(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"missing\.txt"):
        ninefold.read(tmp_path / "missing.txt", skip_invalid=True)
    with pytest.raises(OSError, match="directory"):
        ninefold.read(tmp_path, skip_invalid=True)
    path = tmp_path / "cut.gz"
    path.write_bytes(gzip.compress(f"{SMALL}\n".encode() * 100)[:-12])
    with pytest.raises((OSError, ninefold.InvalidPuzzleError), match=r"cut\.gz"):
        ninefold.read(path, skip_invalid=True)
