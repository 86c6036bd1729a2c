"""Studies, with solvers written in Python."""

import hashlib
import subprocess
import sys
from pathlib import Path

import pytest
from samples import SMALL, SMALL_SOLUTION
from test_process import COMMANDS, SCRIPT

import ninefold
from ninefold import _native

SOLVERS = """
import random, sys
import ninefold

def returns(rows):
    print("solved 1 - 0")
    return ninefold.solve(rows)

def in_place(rows):
    solution = ninefold.solve(rows)
    rows[:] = solution or rows
    return solution is not None

def yields(cells, layout):
    for solution in ninefold.solutions(cells, layout=layout):
        cells[:] = solution
        yield cells

def counts(rows, counters):
    counters["nodes"] += 7
    counters["guesses"] += 2
    return ninefold.solve(rows)

def array(grid):
    solution = ninefold.solve(grid)
    return solution if solution is None else solution.astype(float)

def seeded(text, seed):
    assert random.random() == random.Random(seed).random()
    raise ninefold.StoppedError

def hangs(rows):
    while True:
        try:
            sum(range(1000))
        except Exception:
            pass

def crashes(rows):
    raise KeyError("lost")

def lies(rows):
    return rows

forms = {"yields": "cells", "array": "array", "seeded": "text"}
ninefold.serve(globals()[sys.argv[1]], form=forms.get(sys.argv[1], "rows"))
"""
UNSOLVABLE = "12....3.....3..."


def write_study(folder: Path, settings: str, solvers: list[str], puzzles: str = f"{SMALL}\n{UNSOLVABLE}\n") -> Path:
    (folder / "solvers.py").write_text(SOLVERS)
    (folder / "puzzles.txt").write_text(puzzles)
    text = f'repeats = 1\nstrategies = ["dlx"]\n{settings}\n[[corpus]]\npath = "puzzles.txt"\nname = "=007"\n'
    for name in solvers:
        text += f'[[external]]\nname = "{name}"\ncommand = ["python", "solvers.py", "{name}"]\nprotocol = true\n'
        text += "random = true\n" * (name == "seeded")
    (folder / "study.toml").write_text(text)
    return folder / "study.toml"


def outcomes(study: ninefold.Study, field: str) -> dict[str, list[object]]:
    found: dict[str, list[object]] = {}
    for record in sorted(study.record_rows(), key=lambda record: record["puzzle"]):
        found.setdefault(record["entrant"], []).append(record.get(field))
    return found


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_each_way_to_answer(tmp_path: Path) -> None:
    solvers = ["returns", "in_place", "yields", "array"]
    study = ninefold.run_study(write_study(tmp_path, 'task = "first"\ntimeout = "20s"', solvers), tmp_path / "out")
    assert outcomes(study, "status") == dict.fromkeys(["dlx", *solvers], ["solved"] * 2)
    assert outcomes(study, "solution") == {name: [SMALL_SOLUTION, None] for name in ["dlx", *solvers]}

    records, summary = study.records(), study.summary()
    assert set(records["solution"].dropna()) == {SMALL_SOLUTION}
    assert records[["guesses", "ns"]].dtypes.astype(str).tolist() == ["Int64", "float64"]
    assert summary["corpus"].tolist() == ["=007"] * 5
    assert (summary["solved"].sum(), str(summary["median_ns"].dtype)) == (10, "float64")
    assert "in_place" in str(study)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("task", "found"), [("unique", 2), ("count", 48)])
def test_counting_takes_a_generator_and_a_layout_takes_its_parameter(task: str, found: int, tmp_path: Path) -> None:
    puzzles = f'{{"layout": "2x2+x", "puzzle": "{"." * 16}"}}\n{{"layout": "2x2", "puzzle": "{SMALL}"}}\n'
    file = write_study(tmp_path, f'task = "{task}"\ntimeout = "20s"', ["yields", "returns"], puzzles)
    study = ninefold.run_study(file, tmp_path / "out")
    assert outcomes(study, "solutions")["yields"] == [found, 1]
    assert outcomes(study, "status")["returns"] == ["unsupported"] * 2
    layout, single = map(str, outcomes(study, "detail")["returns"])
    assert "`layout`" in layout
    assert "yield" in single


def test_each_way_to_fail(tmp_path: Path) -> None:
    file = write_study(tmp_path, 'task = "first"\ntimeout = "500ms"', ["seeded", "hangs", "crashes", "lies"], SMALL)
    with pytest.warns(UserWarning, match=".") as warned:
        study = ninefold.run_study(file, tmp_path / "out")
    assert {"lies on =007: 1 wrong", "crashes on =007: 1 crashed"} <= {
        str(each.message).split(";")[0] for each in warned
    }
    expected = {"dlx": "solved", "seeded": "stopped", "hangs": "timeout", "crashes": "crashed", "lies": "wrong"}
    assert outcomes(study, "status") == {name: [status] for name, status in expected.items()}
    assert "KeyError: 'lost'" in str(outcomes(study, "detail")["crashes"])
    assert outcomes(study, "detail")["hangs"] == [None]  # It was interrupted, and did not have to be killed.


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_counters_and_memory_are_recorded(tmp_path: Path) -> None:
    file = write_study(tmp_path, 'task = "first"\ntimeout = "20s"\nmeasures = ["memory"]', ["counts"], SMALL)
    summary = ninefold.run_study(file, tmp_path / "out").summary().set_index("entrant")
    assert summary.loc["counts", ["mean_nodes", "mean_guesses"]].tolist() == [7, 2]
    assert 0 < summary.loc["dlx", "peak_bytes"] < 1_000_000 < summary.loc["counts", "peak_bytes"]


def test_a_bad_study_raises(tmp_path: Path) -> None:
    with pytest.raises(ninefold.StudyError, match="colour"):
        ninefold.run_study(write_study(tmp_path, "colour = 1", []), tmp_path / "out")


def test_a_script_that_is_run_by_hand_says_what_it_is_for(tmp_path: Path) -> None:
    write_study(tmp_path, "", [])
    command = [sys.executable, "solvers.py", "returns"]
    done = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True, check=False)
    assert "protocol = true" in done.stderr


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("command", COMMANDS)
def test_ninefold_and_not_python_is_hashed_and_run_again(command: list[str], tmp_path: Path) -> None:
    relay = """[[external]]\nname = "relay"\ncommand = ["sh", "-c", '"$NINEFOLD" solve']"""
    write_study(tmp_path, f'timeout = "20s"\n{relay}', [], SMALL)
    submit = [*command, "study", "submit", "study.toml", "--out=out", "--shards=1", "--dry-run"]
    subprocess.run(submit, cwd=tmp_path, check=True)
    for name in ("shard.sh", "merge.sh"):
        script = tmp_path / "out/slurm" / name
        assert SCRIPT in script.read_text()
        subprocess.run(["sh", script], env={"SLURM_ARRAY_TASK_ID": "1", "PATH": "/usr/bin:/bin"}, check=True)
    study = ninefold.Study(tmp_path / "out")
    assert outcomes(study, "status") == {"dlx": ["solved"], "relay": ["solved"]}
    assert list(study.manifest["code"]["dlx"].values()) == [
        hashlib.sha256(Path(_native.__file__).read_bytes()).hexdigest()
    ]
    assert study.manifest["command"].startswith("ninefold study run")


def test_a_folder_without_results_is_a_study_error(tmp_path: Path) -> None:
    with pytest.raises(ninefold.StudyError, match=r"it has no manifest\.json"):
        ninefold.Study(tmp_path)


def test_what_is_amiss_is_said_on_running_and_on_loading(tmp_path: Path) -> None:
    file = write_study(tmp_path, "", [], f"{SMALL}\n44..............\n{SMALL}\n")
    with pytest.warns(UserWarning, match=".") as warned:
        study = ninefold.run_study(file, tmp_path / "out")
    assert "1 puzzle was left out of =007 as invalid" in str(warned[0].message)
    assert study.caveats[0] == str(warned[0].message)

    records = tmp_path / "out/records.jsonl"
    records.write_text(records.read_text().splitlines(keepends=True)[0])
    with pytest.warns(UserWarning, match=".") as warned:
        study = ninefold.Study(tmp_path / "out")
    assert "1 of 2 trials have no record" in str(warned[0].message)
    assert "1 of 2 trials have no record" in str(study)
    assert study.summary_rows()[0]["rank"] is None


def test_an_unreadable_puzzle_raises(tmp_path: Path) -> None:
    with pytest.raises(ninefold.StudyError, match=r"puzzles\.txt:2"):
        ninefold.run_study(write_study(tmp_path, "", [], f"{SMALL}\n{SMALL[1:]}\n{SMALL}\n"), tmp_path / "out")
