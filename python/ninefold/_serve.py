"""A Python function as an entrant of a study, through version 1 of the line protocol."""

from __future__ import annotations

import inspect
import math
import os
import random
import re
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from time import perf_counter_ns
from typing import Any, Literal, TextIO

from ninefold import _native
from ninefold._errors import StoppedError, UnsupportedError
from ninefold._forms import Puzzle

FORMS = ("rows", "cells", "text", "array")
# `setitimer` refuses far longer times.
LONGEST_ALARM = 1e8


def serve(solver: Callable[..., Any], *, form: Literal["rows", "cells", "text", "array"] = "rows") -> None:
    """Answer a study with `solver`, until the study ends. The study file names the script, with `protocol = true`.

    `solver` takes a puzzle. It returns a solution in any form, or `None` or `False` if there is none, or `True` once
    it has filled the puzzle in place. To take part in the tasks `unique` and `count`, it yields every solution
    instead. It may raise `StoppedError` to give up, and `UnsupportedError` to refuse a puzzle.

    Only the call is timed, and it is interrupted at the study's timeout. Before it, the generators of `random`, NumPy
    and PyTorch are seeded. What it prints goes to standard error.

    It is also passed whichever of these it has a parameter for: `seed`; `timeout`, in seconds; `limit`, the most
    solutions wanted; and `layout`. Without that last one, it gets only puzzles with the usual layout for their size.
    A parameter `counters` gets a `collections.Counter`, and the study records what is added to it, such as `nodes`.

    Args:
        solver: The function.
        form: How it takes the puzzle: a list of `rows`, a flat list of `cells`, a line of `text`, or a square NumPy
            `array`. A blank is 0, or `.` in text. Only text can hold pencilmarks.

    """
    if form not in FORMS:
        raise ValueError(f"unknown form {form!r}: expected one of {', '.join(FORMS)}")
    if form == "array":
        import numpy.random  # noqa: F401  # So that it is there to be seeded.
    if sys.stdin.isatty() or sys.stdin.readline().strip() != "ninefold 1":
        sys.exit("This script answers a ninefold study. Name it in an [[external]] table, with protocol = true.")
    entrant = _Entrant(solver, form)
    with _take_stdout() as replies:
        print("ready", file=replies, flush=True)
        while header := sys.stdin.readline():
            _, size, task, limit, timeout_ns, _, *seeds = header.split()
            block = _Block(task, int(limit), int(timeout_ns) / 1e9)
            lines = [sys.stdin.readline().split() for _ in range(int(size))]
            for index, (layout, board) in enumerate(lines):
                puzzle = Puzzle(board.replace(",", " "), layout)
                # Each reply is flushed, as a solver that is silent for a whole timeout is taken to hang.
                print(entrant.reply(puzzle, block, int(seeds[index]) if seeds else 0), file=replies, flush=True)


def _take_stdout() -> TextIO:
    """Keep standard output for the replies. Whatever else writes there, even from C, reaches standard error."""
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.stdout.flush()
    return replies


@dataclass
class _Block:
    task: str
    limit: int
    timeout: float


class _OutOfTime(BaseException):
    """It is no `Exception`, so that the solver does not catch it by accident."""


class _Entrant:
    def __init__(self, solver: Callable[..., Any], form: str) -> None:
        self.solver, self.form = solver, form
        try:
            self.parameters = list(inspect.signature(solver).parameters)[1:]
        except ValueError:  # A function from C may have no signature.
            self.parameters = []
        self.is_running = False
        signal.signal(signal.SIGALRM, self._ring)

    def _ring(self, *_: object) -> None:
        if self.is_running:
            raise _OutOfTime

    def reply(self, puzzle: Puzzle, block: _Block, seed: int) -> str:
        counters: Counter[str] = Counter()
        outcome = self._outcome(puzzle, block, {"seed": seed, "counters": counters})
        fields = [f"{'_'.join(str(name).split())}={int(count)}" for name, count in counters.items()]
        return outcome if outcome.startswith("unsupported") else " ".join([outcome, *fields])

    def _outcome(self, puzzle: Puzzle, block: _Block, offered: dict[str, Any]) -> str:
        started = perf_counter_ns()
        try:
            board = self._board(puzzle)
            offered |= {"timeout": block.timeout, "limit": block.limit, "layout": puzzle.layout}
            options = {name: value for name, value in offered.items() if name in self.parameters}
            _seed_generators(offered["seed"])
            try:
                self.is_running = True
                signal.setitimer(signal.ITIMER_REAL, min(max(block.timeout, 1e-6), LONGEST_ALARM))
                started = perf_counter_ns()
                answer = self.solver(board, **options)
                elapsed = perf_counter_ns() - started
                if isinstance(answer, Iterator):
                    spent, found, shown = _draw(answer, board, block)
                    return _solved(elapsed + spent, found, shown)
            finally:
                self.is_running = False
                signal.setitimer(signal.ITIMER_REAL, 0)
        except _OutOfTime:
            return f"timeout {perf_counter_ns() - started} -"
        except StoppedError as stop:
            word = {"timeout": "timeout", "max_guesses": "stopped"}.get(stop.reason, "gave-up")
            return f"{word} {perf_counter_ns() - started} -"
        except UnsupportedError as refusal:
            return f"unsupported {' '.join(str(refusal).split()) or 'no reason given'}"
        if block.task != "first":
            return 'unsupported it returns one solution: make it yield them all, or set task = "first"'
        if answer is None or (_is_bool(answer) and not answer):
            return _solved(elapsed, 0, [])
        return _solved(elapsed, 1, [_word(answer, board)])

    def _board(self, puzzle: Puzzle) -> Any:
        values, is_usual = _native.describe(puzzle.text, puzzle.layout)
        if not is_usual and "layout" not in self.parameters:
            raise UnsupportedError("it has no parameter `layout`, so it takes only the usual layout for each size")
        if self.form == "text":
            return puzzle.text
        if values is None:
            raise UnsupportedError('pencilmarks need form="text"')
        side = math.isqrt(len(values))
        rows = [list(values[start : start + side]) for start in range(0, len(values), side)]
        if self.form == "array":
            return sys.modules["numpy"].array(rows)
        return rows if self.form == "rows" else list(values)


def _seed_generators(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


def _draw(answers: Iterator[Any], board: Any, block: _Block) -> tuple[int, int, list[str]]:
    """Take solutions up to the limit, and give the time, their number and their text."""
    wanted = islice(answers, min(block.limit, sys.maxsize))
    started = perf_counter_ns()
    if block.task == "count":
        found = sum(1 for _ in wanted)
        return perf_counter_ns() - started, found, []
    spent, shown = 0, []
    for answer in wanted:
        spent += perf_counter_ns() - started
        # The solver may go on to change this very grid.
        shown.append(_word(answer, board))
        started = perf_counter_ns()
    return spent + perf_counter_ns() - started, len(shown), shown


def _solved(elapsed: int, found: int, shown: list[str]) -> str:
    return " ".join(["solved", str(elapsed), "-", str(found), *shown])


def _is_bool(value: Any) -> bool:
    return type(value).__name__ in ("bool", "bool_")


def _word(answer: Any, board: Any) -> str:
    """Write an answer without spaces. Nothing is checked, so that the study records a bad one as wrong."""
    parts = _parts(board if _is_bool(answer) else answer)
    in_numbers = len(parts) > 81 and any(len(part) == 2 for part in parts)
    return ("," if in_numbers else "").join(parts) or "?"


def _parts(item: Any) -> list[str]:
    """Give the cells, or the runs of cells in text."""
    item = item.tolist() if hasattr(item, "tolist") else item
    if isinstance(item, list | tuple):
        return [part for inner in item for part in _parts(inner)]
    if isinstance(item, float) and item.is_integer():
        item = int(item)
    if not isinstance(item, str):
        return ["".join(str(item).split())]
    # The rules of a grid are no cells.
    return re.findall(r"[^\s|+,-]+", item)
