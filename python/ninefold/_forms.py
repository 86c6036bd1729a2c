"""The forms that a puzzle comes in. Each becomes text or a byte for each cell, and an answer goes back the same way."""

from __future__ import annotations

import math
import operator
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from ninefold import _native
from ninefold._errors import InvalidPuzzleError

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_SIDE = 64
PLAIN_BOXES = re.compile("[1-9]x[1-9]")
SYMBOLS = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ZERO_IS_UNCLEAR = "0 could be a blank or a digit here: count the digits from 1, and write every blank one way"


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A puzzle with its layout, as `read` gives it. Every function takes one, and answers in text."""

    text: str
    """The cells on one line: `.` for a blank, `1` to `9`, then `A` for 10.

    From `read`, it is `CELLS@LAYOUT` unless the layout is the usual one for its size, so it is the whole puzzle.
    """
    layout: str
    """The houses and any further rules, such as `3x3` or `3x3+x`."""
    label: str | None = None
    """What the file calls the puzzle."""
    line: int | None = None
    """Where it starts in the file, from 1."""
    solution: str | None = None
    """The solution that the file gives, if it gives a right one."""


class ArrayLike(Protocol):
    """A NumPy array, or anything that converts to one, such as a tensor or a pandas Series."""

    def __array__(self) -> NDArray[Any]: ...


AnyPuzzle: TypeAlias = str | Puzzle | Sequence[Any] | ArrayLike


class Packed(NamedTuple):
    """A puzzle as the native half takes it, and the way back for an answer."""

    cells: str | bytes
    layout: str | None
    unpack: Callable[[Any], Any]


def unchanged(answer: Any) -> Any:
    return answer


def pack(puzzle: Any, layout: str | None) -> Packed:
    """Take a puzzle in any form. A `layout` that is given adds to the puzzle's own."""
    if isinstance(puzzle, str):
        return Packed(puzzle, layout, unchanged)
    if isinstance(puzzle, Puzzle):
        return _pack_puzzle(puzzle, layout)
    if isinstance(puzzle, bytes):
        return Packed(puzzle.decode(errors="replace"), layout, str.encode)
    if isinstance(puzzle, list | tuple):
        cells, unpack = _pack_sequence(puzzle)
    elif hasattr(puzzle, "__array__"):
        cells, unpack = _pack_array(as_array(puzzle))
    else:
        raise TypeError(f"a puzzle is text, a list, a NumPy array or a Puzzle, not {type(puzzle).__name__}")
    return Packed(cells, layout, unpack)


def _pack_puzzle(puzzle: Puzzle, layout: str | None) -> Packed:
    if puzzle.layout == layout or (puzzle.layout == "3x3" and layout is None):
        return Packed(puzzle.text, puzzle.layout, unchanged)
    # The reader joins the layout in a text to the one given.
    return Packed(_whole_text(puzzle), layout, unchanged)


def _whole_text(puzzle: Puzzle) -> str:
    if puzzle.text.endswith(f"@{puzzle.layout}"):
        return puzzle.text
    if "@" not in puzzle.text and PLAIN_BOXES.fullmatch(puzzle.layout):
        return f"{puzzle.text}@{puzzle.layout}"
    # Not every spelling of a layout may follow an `@`, so the library writes it. `validate` raises without an index.
    _native.validate(puzzle.text, puzzle.layout)
    (text,), _ = _native.convert_many(_native.Run([puzzle.text], puzzle.layout, None, None, None, 1, False), None)
    return str(text)


def as_array(values: Any) -> NDArray[Any]:
    """Convert to a plain array, in which a masked cell is blank."""
    import numpy as np

    is_masked = "numpy.ma" in sys.modules and isinstance(values, np.ma.MaskedArray)
    if is_masked and values.mask.any() and (values.compressed() == 0).any():
        raise InvalidPuzzleError(ZERO_IS_UNCLEAR)
    return np.asarray(values.filled(0) if is_masked else values)


def refuse_floats(answer: Any) -> None:
    """Raise for an answer in floats. It may well hold the right numbers, so it must not be graded as wrong."""
    first = answer.tolist() if hasattr(answer, "tolist") else answer
    for _ in range(2):
        if isinstance(first, list | tuple) and first:
            first = first[0].tolist() if hasattr(first[0], "tolist") else first[0]
    # A data frame has NaN for a missing answer.
    if isinstance(first, float) and first.is_integer():
        raise InvalidPuzzleError("an answer holds floats: convert them to integers")


class OneTooHighError(InvalidPuzzleError):
    """Such an answer may be right, so it must not be graded as wrong."""


def refuse_one_too_high(boards: Sequence[Sequence[Any]]) -> None:
    """Raise if the boards have 1 for a blank and their digits from 2, as where 0 is kept for padding."""
    side = math.isqrt(len(boards[0])) if boards else 0

    def is_shifted(board: Sequence[Any]) -> bool:
        return min(board) >= 1 and max(board) == side + 1 and not 0 < board.count(1) <= side

    if boards and 2 * sum(map(is_shifted, boards)) > len(boards):
        raise OneTooHighError(f"the values run up to {side + 1} and none is 0, so all seem one too high: subtract 1")


def require_integers(array: NDArray[Any]) -> None:
    if array.dtype.kind not in "iu":
        advice = ": convert it with .astype(int), with 0 for a blank" if array.dtype.kind == "f" else ""
        raise InvalidPuzzleError(f"expected an array of integers, not of {array.dtype}{advice}")


def _pack_array(array: NDArray[Any]) -> tuple[str | bytes, Callable[[Any], Any]]:
    import numpy as np

    if array.ndim not in (1, 2):
        advice = "; a function whose name ends in _many takes several puzzles" if array.ndim == 3 else ""
        raise InvalidPuzzleError(f"expected a shape such as (81,) or (9, 9), not {array.shape}{advice}")
    if array.dtype.kind in "OUT":
        cells, unpack = _pack_sequence(array.tolist())
        dtype = object if array.dtype.kind == "O" else None
        return cells, lambda answer: np.array(unpack(answer), dtype)
    require_integers(array)
    cells, _ = _pack_sequence(array.tolist())
    return cells, lambda answer: np.frombuffer(answer, np.uint8).reshape(array.shape).astype(array.dtype)


def _pack_sequence(puzzle: Sequence[Any]) -> tuple[str | bytes, Callable[[Any], Any]]:
    outer = tuple if isinstance(puzzle, tuple) else list
    side = len(puzzle)
    if side == 0:
        raise InvalidPuzzleError("the puzzle has no cells")
    if not _is_row(puzzle[0]):
        values, spell = _pack_cells(puzzle)
        return values, lambda answer: outer(spell(answer))
    if side == 1 and len(puzzle[0]) != 1:
        raise InvalidPuzzleError(f"one row of {len(puzzle[0])} cells is no square board; solve_many takes batches")
    for number, row in enumerate(puzzle, 1):
        if not _is_row(row):
            raise InvalidPuzzleError(f"row {number} is {_shown(row)}, and not a list of cells")
        if len(row) != side:
            raise InvalidPuzzleError(f"row {number} has {len(row)} cells, but there are {side} rows")
    values, spell = _pack_cells(list(chain.from_iterable(puzzle)))
    as_row = _row_maker(puzzle[0])

    def unpack(answer: bytes) -> Any:
        cells = spell(answer)
        return outer(as_row(cells[start : start + side]) for start in range(0, len(cells), side))

    return values, unpack


def _is_row(item: Any) -> bool:
    if isinstance(item, str):
        return len(item) > 2  # A cell has at most two characters.
    return isinstance(item, list | tuple) or getattr(item, "ndim", 0) == 1


def _row_maker(row: Any) -> Callable[[Any], Any]:
    if isinstance(row, str):
        return "".join
    if isinstance(row, list | tuple):
        return tuple if isinstance(row, tuple) else list
    import numpy as np

    return lambda cells: np.array(list(cells), np.asarray(row).dtype)


def _pack_cells(cells: Sequence[Any]) -> tuple[bytes, Callable[[bytes], Sequence[Any]]]:
    """Give a byte for each cell, and what writes an answer's bytes as these cells are written."""
    side = math.isqrt(len(cells))
    if side * side != len(cells):
        raise InvalidPuzzleError(f"{len(cells)} cells do not make a square board")
    if side > MAX_SIDE:
        raise InvalidPuzzleError(f"the side is {side}, and the limit is {MAX_SIDE}")
    if set(map(type, cells)) == {int}:
        if min(cells) >= 0 and max(cells) <= side:
            return bytes(cells), unchanged
        refuse_one_too_high([cells])
    values = bytes(_value(cell, index, side) for index, cell in enumerate(cells))
    is_text = all(isinstance(cell, str) for cell in cells)
    in_numbers = not is_text or side >= len(SYMBOLS) or any(len(cell) > 1 for cell in cells)
    is_zero = [value == 0 and str(cell).isdigit() for cell, value in zip(cells, values, strict=True)]
    if any(is_zero) and side not in values:
        has_blanks, is_lettered = sum(is_zero) < values.count(0), not in_numbers and side > 9
        if has_blanks and is_lettered:
            values = bytes(value + (value > 0 or zero) for value, zero in zip(values, is_zero, strict=True))
            return values, lambda answer: [f".0{SYMBOLS[1:]}"[value] for value in answer]
        if has_blanks or (is_lettered and max(values) > 9):
            raise InvalidPuzzleError(ZERO_IS_UNCLEAR)
    if not is_text:
        return values, unchanged
    symbols = [".", *map(str, range(1, side + 1))] if in_numbers else SYMBOLS
    return values, lambda answer: [symbols[value] for value in answer]


def _value(cell: Any, index: int, side: int) -> int:
    value = -1
    if cell is None:
        value = 0
    elif isinstance(cell, str):
        if cell in ("", " ", "_", "-"):
            value = 0
        elif cell.isascii() and len(cell) <= 2:
            value = int(cell) if cell.isdigit() else SYMBOLS.find(cell.upper()) if len(cell) == 1 else -1
    elif type(cell).__name__ not in ("bool", "bool_") and hasattr(cell, "__index__") and not getattr(cell, "ndim", 0):
        value = operator.index(cell)
    if not 0 <= value <= side:
        row, column = divmod(index, side)
        raise InvalidPuzzleError(f"{_shown(cell)} at r{row + 1}c{column + 1} is not an integer from 0 to {side}")
    return value


def _shown(item: Any) -> str:
    text = repr(item)
    return text if len(text) <= 40 else f"{text[:37]}..."
