from collections.abc import Sequence
from typing import Any, Self, TypeAlias, final

__all__ = [
    "STATUSES",
    "VERSION",
    "Findings",
    "Records",
    "Run",
    "Solutions",
    "analyse",
    "canonical",
    "canonical_many",
    "check",
    "check_many",
    "convert_many",
    "count",
    "count_many",
    "counters_many",
    "describe",
    "duplicated",
    "explain",
    "generate",
    "grade",
    "grade_many",
    "hint",
    "rate",
    "rate_many",
    "run_program",
    "run_study",
    "shuffle_arrays",
    "shuffle_items",
    "solve",
    "solve_many",
    "strategies",
    "validate",
    "validate_many",
]

_Cells: TypeAlias = str | bytes
_Candidate: TypeAlias = tuple[int, int, int]
_Rating: TypeAlias = tuple[float, bool, float, float, str | None]
_Step: TypeAlias = tuple[str, float, str, _Candidate | None, list[_Candidate], list[tuple[int, int]]]
_Grade: TypeAlias = tuple[str, str | None, list[int]]
_Record: TypeAlias = tuple[str, str, str | None, int, str | None, list[str]]

STATUSES: list[str]
VERSION: str

def solve(
    puzzle: _Cells,
    layout: str | None,
    strategy: str,
    seed: int,
    timeout: float | None,
    max_guesses: int | None,
    threads: int,
) -> _Cells | None: ...
def count(
    puzzle: _Cells,
    layout: str | None,
    strategy: str,
    seed: int,
    timeout: float | None,
    max_guesses: int | None,
    limit: int | None,
    threads: int,
) -> int: ...
def analyse(
    puzzle: _Cells, layout: str | None, strategy: str, timeout: float | None, max_guesses: int | None, threads: int
) -> dict[str, Any]: ...
def validate(puzzle: _Cells, layout: str | None) -> None: ...
def check(puzzle: _Cells, layout: str | None, answer: _Cells) -> bool: ...
def grade(puzzle: _Cells, layout: str | None, answer: _Cells) -> _Grade: ...
def canonical(puzzle: _Cells, layout: str | None) -> _Cells: ...
def describe(puzzle: _Cells, layout: str) -> tuple[bytes | None, bool]: ...
def strategies() -> list[tuple[str, str]]: ...
def rate(puzzle: _Cells, layout: str | None, timeout: float | None, techniques: list[str] | None) -> _Rating: ...
def explain(
    puzzle: _Cells, layout: str | None, timeout: float | None, techniques: list[str] | None
) -> tuple[list[_Step], _Rating]: ...
def hint(puzzle: _Cells, layout: str | None, timeout: float | None, techniques: list[str] | None) -> _Step | None: ...
def generate(
    count: int, seed: int, options: list[tuple[str, str]], timeout: float | None, threads: int
) -> list[str]: ...
def run_study(file: str, out: str, env: dict[str, str], library: str) -> list[str]: ...
def run_program(arguments: Sequence[str], launcher: str, library: str) -> int: ...

@final
class Solutions:
    def __new__(
        cls,
        puzzle: _Cells,
        layout: str | None,
        strategy: str,
        seed: int,
        timeout: float | None,
        max_guesses: int | None,
        limit: int | None,
    ) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> _Cells: ...

@final
class Findings:
    def __new__(cls, folder: str) -> Self: ...
    def jsonl(self) -> str: ...
    def caveats(self) -> list[str]: ...

@final
class Records:
    def __new__(
        cls, path: str, layout: str | None, alphabet: str | None, column: str | None, ignore_unread: bool
    ) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> _Record | tuple[str, bool, bool]: ...

@final
class Run:
    def __new__(
        cls,
        puzzles: Any,
        layout: str | None,
        layouts: list[str | None] | None,
        timeout: float | None,
        max_guesses: int | None,
        threads: int,
        goes_on: bool,
    ) -> Self: ...
    def first_cells(self) -> int: ...

def solve_many(run: Run, out: Any, strategy: str, seed: int) -> tuple[list[Any], bytes]: ...
def canonical_many(run: Run, out: Any) -> tuple[list[Any], bytes]: ...
def convert_many(run: Run, out: Any) -> tuple[list[Any], bytes]: ...
def count_many(run: Run, strategy: str, seed: int, limit: int | None) -> tuple[bytes, bytes]: ...
def rate_many(run: Run, techniques: list[str] | None) -> tuple[bytes, bytes]: ...
def validate_many(run: Run) -> bytes: ...
def check_many(run: Run, answers: Any) -> bytes: ...
def grade_many(run: Run, answers: Any) -> list[_Grade]: ...
def counters_many(run: Run, strategy: str, seed: int, limit: int | None) -> tuple[list[tuple[str, bytes]], bytes]: ...
def duplicated(run: Run, against: Run | None, by_solution: bool) -> bytes: ...
def shuffle_arrays(run: Run, solutions: Any, copies: int, seed: int, out: list[Any]) -> None: ...
def shuffle_items(run: Run, solutions: Any, copies: int, seed: int) -> list[tuple[_Cells, _Cells | None]]: ...
