"""What each release promised. As in `tests/compat`, a pin changes only with an upgrade step in the changelog."""

import dataclasses
import inspect
import pickle
from pathlib import Path
from typing import Any

import pytest
from samples import CLASH, EMPTY, HARD, PUZZLE, UNSOLVABLE

import ninefold

PINS = sorted(Path(__file__).parents[2].glob("tests/compat/*/python.txt"))
PROMISED = [line for pin in PINS for line in pin.read_text().splitlines()]


def described(parameter: inspect.Parameter) -> str:
    return parameter.name if parameter.default is parameter.empty else f"{parameter.name}={parameter.default!r}"


@pytest.mark.parametrize("line", PROMISED)
def test_a_name_takes_the_arguments_that_it_did(line: str) -> None:
    name, _, arguments = line.partition(" ")
    by_position, _, by_keyword = (part.split() for part in arguments.partition("*"))
    assert name in ninefold.__all__
    parameters = inspect.signature(getattr(ninefold, name)).parameters.values()
    positional = [described(each) for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert positional[: len(by_position)] == by_position
    assert set(by_keyword) <= set(map(described, parameters))


def test_results_have_the_fields_that_they_did() -> None:
    explanation = ninefold.explain(PUZZLE)
    rating = {"score": 1.2, "exact": True, "pearl": 1.2, "diamond": 1.2, "technique": "hidden-single"}
    assert dataclasses.asdict(explanation.rating).items() >= rating.items()
    step = explanation.steps[0]
    assert step.placement is not None
    assert (step.technique, step.rating, step.removals, step.cells) == ("hidden-single", 1.2, (), (step.placement[:2],))
    assert explanation.solved


def test_status_words() -> None:
    def words(function: Any, **options: Any) -> list[str]:
        return list(function([PUZZLE, UNSOLVABLE, CLASH, EMPTY], with_status=True, **options)[1])

    assert words(ninefold.solve_many, max_guesses=1) == ["solved", "unsolvable", "invalid", "stopped"]
    assert words(ninefold.count_many, limit=2) == ["counted", "counted", "invalid", "at_least"]
    assert words(ninefold.rate_many) == ["rated", "unsolvable", "invalid", "multiple"]
    assert ninefold.rate_many([HARD], techniques=["hidden-single"], with_status=True)[1] == ["at_least"]
    assert ninefold.canonical_many([PUZZLE, f"{EMPTY}@3x3+odd:r1c1"], with_status=True)[1] == [
        "canonical",
        "unsupported",
    ]


def test_exceptions() -> None:
    for kind in (ninefold.InvalidPuzzleError, ninefold.NotUniqueError, ninefold.UnsupportedError):
        assert issubclass(kind, ninefold.Error)
        assert issubclass(kind, ValueError)
    assert issubclass(ninefold.StudyError, ninefold.Error)
    with pytest.raises(ninefold.StoppedError) as caught:
        ninefold.solve_many([PUZZLE, EMPTY], max_guesses=1)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.index, copy.reason) == (1, "max_guesses")
