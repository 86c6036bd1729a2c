#!/usr/bin/env python3
"""A short Sudoku solver that speaks ninefold's line protocol (docs/external-solvers.md)."""

import re
import sys
import time
from dataclasses import dataclass, field
from functools import cache

SYMBOLS = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class LimitReachedError(Exception):
    """Carries the reply's first word: `stopped` or `timeout`."""


@cache
def houses(height: int, width: int) -> list[tuple[int, int, int]]:
    """Return the row, column and box of each cell, numbered apart."""
    side = height * width
    return [
        (row, side + column, 2 * side + row // height * height + column // width)
        for row in range(side)
        for column in range(side)
    ]


@dataclass
class Search:
    """Backtracking on the cell with the fewest candidates. Bit d of a mask stands for digit d."""

    houses: list[tuple[int, int, int]]
    side: int
    limit: int
    deadline: int
    max_guesses: float
    guesses: int = 0
    found: int = 0
    first_two: list[list[int]] = field(default_factory=list)

    def run(self, grid: list[int]) -> None:
        """Find solutions of `grid`, up to the limit."""
        used = [0] * (3 * self.side)
        for cell, digit in enumerate(grid):
            if digit:
                self.toggle(used, cell, digit)
        self.extend(grid, used)

    def toggle(self, used: list[int], cell: int, digit: int) -> None:
        """Mark `digit` as used in the houses of `cell`, or as free again."""
        for house in self.houses[cell]:
            used[house] ^= 1 << digit

    def extend(self, grid: list[int], used: list[int]) -> None:
        """Try each digit in the tightest blank cell."""
        if time.monotonic_ns() > self.deadline:
            raise LimitReachedError("timeout")
        blanks = [(used[r] | used[c] | used[b], cell) for cell, (r, c, b) in enumerate(self.houses) if not grid[cell]]
        if not blanks:
            self.found += 1
            self.first_two = [*self.first_two, grid.copy()][:2]
            return
        taken, cell = max(blanks, key=lambda blank: blank[0].bit_count())
        digits = [digit for digit in range(1, self.side + 1) if not taken >> digit & 1]
        for digit in digits:
            # A guess is a choice made while an untried alternative remains.
            if digit != digits[-1]:
                if self.guesses >= self.max_guesses:
                    raise LimitReachedError("stopped")
                self.guesses += 1
            grid[cell] = digit
            self.toggle(used, cell, digit)
            self.extend(grid, used)
            self.toggle(used, cell, digit)
            grid[cell] = 0
            if self.found == self.limit:
                return


def reply(puzzle: str, task: str, limit: int, timeout_ns: int, max_guesses: float) -> str:
    """Answer one line of a block. Only the search is timed."""
    layout, board = puzzle.split()
    shape = re.fullmatch(r"(\d+)x(\d+)", layout)
    if not shape:
        return "unsupported only plain boxes are known"
    height, width = int(shape[1]), int(shape[2])
    side = height * width
    if len(board) != side * side or side > 25:
        return "unsupported pencilmarks and sides past 25 are not known"
    grid = [SYMBOLS.index(symbol) for symbol in board]
    search = Search(houses(height, width), side, limit, time.monotonic_ns() + timeout_ns, max_guesses)

    start = time.monotonic_ns()
    try:
        search.run(grid)
    except LimitReachedError as reason:
        return f"{reason} {time.monotonic_ns() - start} {search.guesses}"
    elapsed = time.monotonic_ns() - start

    shown = [] if task == "count" else ["".join(SYMBOLS[digit] for digit in grid) for grid in search.first_two]
    return " ".join([f"solved {elapsed} {search.guesses} {search.found}", *shown])


def main() -> None:
    """Greet, then answer blocks until the input ends."""
    if input() != "ninefold 1":
        sys.exit("this solver speaks version 1 of the protocol")
    print("ready", flush=True)
    for header in sys.stdin:
        _, size, task, limit, timeout_ns, guesses = header.split()[:6]
        max_guesses = float("inf") if guesses == "-" else int(guesses)
        puzzles = [sys.stdin.readline() for _ in range(int(size))]
        replies = [reply(puzzle, task, int(limit), int(timeout_ns), max_guesses) for puzzle in puzzles]
        print("\n".join(replies), flush=True)


if __name__ == "__main__":
    main()
