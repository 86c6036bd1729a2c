"""Many puzzles, as the native half takes them, and their answers in the same form."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from ninefold import _native
from ninefold._errors import InvalidPuzzleError
from ninefold._forms import (
    AnyPuzzle,
    ArrayLike,
    Puzzle,
    as_array,
    pack,
    refuse_one_too_high,
    require_integers,
    unchanged,
)
from ninefold._pandas import aligned, frame, is_series, listed_layouts, refuse_number, refuse_table, series

Puzzles: TypeAlias = Iterable[AnyPuzzle | None] | ArrayLike
Layouts: TypeAlias = str | Iterable[str | None] | None

# So many boards of an array show how it counts its digits.
SAMPLE = 16


class Batch:
    """Either `array`, which is read in place, or `items`, each packed by itself."""

    def __init__(self, puzzles: Any, layout: Layouts, goes_on: bool) -> None:
        if isinstance(puzzles, str | bytes | Puzzle | Mapping):
            raise TypeError(f"expected several puzzles, in a list or an array, not one {type(puzzles).__name__}")
        refuse_table(puzzles)
        self.goes_on = goes_on
        self.layout = layout if isinstance(layout, str) else None
        is_shared = layout is None or isinstance(layout, str)
        self.layouts = None if is_shared else listed_layouts(aligned(layout, puzzles, "layouts"))
        self.array: Any = None
        self.items: list[Any] = []
        self.rejects: dict[int, Any] = {}
        self.unpackers: list[Callable[[Any], Any]] | None = None
        self.index: Any = None
        if is_series(puzzles):
            self.index = puzzles.index
            self._take_items(puzzles.tolist())
        elif hasattr(puzzles, "__array__"):
            array = as_array(puzzles)
            if array.ndim > 0 and (array.dtype.kind in "OSTU" or array.shape == (0,)):
                self._take_items(array.tolist())
            else:
                self._take_array(array)
        else:
            self._take_items(list(puzzles))

    def _take_array(self, array: Any) -> None:
        require_integers(array)
        shape = array.shape
        if shape == (9, 9) and self.layout is None and self.layouts is None:
            raise InvalidPuzzleError("the shape (9, 9) is that of one puzzle: pass array[None] for a batch of one")
        is_flat = len(shape) == 2 and math.isqrt(shape[1]) ** 2 == shape[1]
        if not (is_flat or (len(shape) == 3 and shape[1] == shape[2])):
            raise InvalidPuzzleError(f"expected a shape such as (n, 81) or (n, 9, 9), not {shape}")
        is_cube = len(shape) == 3 and shape[0] == shape[1] > 3
        if is_cube or (is_flat and shape[1] in (64, 729, 4096)):
            first = array if is_cube else array[:1]
            if first.size > 0 and first.min() == 0 and first.max() == 1 and first.sum() > 1:
                raise InvalidPuzzleError("this array is one-hot: give each cell a digit from 1, or 0 for a blank")
        refuse_one_too_high(array[:SAMPLE].reshape(-1, math.prod(shape[1:])).tolist() if array.size else [])
        self.array = array

    def _take_items(self, items: list[Any]) -> None:
        if self.layouts is not None and len(self.layouts) != len(items):
            raise ValueError(f"{len(self.layouts)} layouts for {len(items)} puzzles")
        is_square = len(items) == 9 and all(isinstance(row, list | tuple) and len(row) == 9 for row in items)
        if is_square and self.layout is None and self.layouts is None and not hasattr(items[0][0], "__len__"):
            raise InvalidPuzzleError("nine rows of nine cells are one puzzle: put it in a list for a batch of one")
        self.items = items
        if set(map(type, items)) <= {str}:
            return
        layouts = self.layouts or [self.layout] * len(items)
        self.layouts, self.unpackers = layouts, [unchanged] * len(items)
        for index, item in enumerate(items):
            try:
                items[index], layouts[index], self.unpackers[index] = pack(item, layouts[index])
            except (InvalidPuzzleError, TypeError) as error:
                refuse_number(item, index)
                if not self.goes_on:
                    raise InvalidPuzzleError(str(error), index) from None
                items[index] = None
                self.rejects[index] = item

    @property
    def source(self) -> Any:
        return self.items if self.array is None else self.array

    def run(self, threads: int | None, timeout: float | None = None, max_guesses: int | None = None) -> _native.Run:
        return _native.Run(self.source, self.layout, self.layouts, timeout, max_guesses, threads or 0, self.goes_on)

    def column(self, answers: list[Any], dtype: str = "object") -> Any:
        """Give a Series with the puzzles' index if they are one, and else the list."""
        return answers if self.index is None else series(answers, self.index, dtype)

    def boards(self, ask: Callable[[Any], tuple[list[Any], bytes]], dtype: Any = None) -> tuple[Any, bytes]:
        """Call `ask` with the array to fill, if there is one, and give the boards and the statuses."""
        if self.array is not None:
            import numpy as np

            out = np.zeros(self.array.shape, self.array.dtype if dtype is None else dtype)
            return out, ask(out)[1]
        boards, codes = ask(None)
        if self.unpackers is not None:
            pairs = zip(self.unpackers, boards, strict=True)
            boards = [None if board is None else unpack(board) for unpack, board in pairs]
        return self.column(boards), codes

    def numbers(self, packed: bytes, code: Any) -> Any:
        """Unpack a number for each puzzle, whose type has this `struct` code."""
        if self.array is None:
            return self.column(memoryview(packed).cast(code).tolist(), code)
        import numpy as np

        return np.frombuffer(packed, code).copy()

    def words(self, words: list[Any]) -> Any:
        if self.array is None:
            return self.column(words)
        import numpy as np

        return np.array(words, object)

    def table(self, columns: dict[str, Any]) -> Any:
        """Give a data frame if the puzzles are a Series, and else the dict."""
        return columns if self.index is None else frame(columns, self.index)

    def successes(self, codes: bytes) -> Any:
        return self.numbers(codes.translate(b"\1".ljust(256, b"\0")), "?")

    def with_statuses(self, answers: Any, codes: bytes, success: str) -> tuple[Any, Any]:
        words = (success, *_native.STATUSES)
        if self.array is None:
            return answers, self.column([words[code] for code in codes])
        import numpy as np

        return answers, np.array(words)[np.frombuffer(codes, np.uint8)]
