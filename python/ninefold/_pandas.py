"""Series and data frames as batches. pandas is optional, and whoever passes one of these has imported it."""

from __future__ import annotations

import math
import numbers
import sys
from collections.abc import Iterable
from typing import Any

# A narrower frame is far more likely a table of puzzles than the cells of 3x3 boards.
FEWEST_CELL_COLUMNS = 16


def is_series(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.Series)


def series(values: list[Any], index: Any, dtype: str) -> Any:
    return sys.modules["pandas"].Series(values, index=index, dtype=dtype)


def frame(columns: dict[str, Any], index: Any) -> Any:
    # Series would be aligned, which fails where an index repeats.
    return sys.modules["pandas"].DataFrame({name: column.to_numpy() for name, column in columns.items()}, index=index)


def is_missing(item: Any) -> bool:
    """Say whether it is what a list or a data frame has for no value."""
    return item is None or (isinstance(item, float) and math.isnan(item)) or type(item).__name__ == "NAType"


def aligned(column: Any, puzzles: Any, name: str) -> Any:
    """Put a Series in the order of the puzzles' index, if they are a Series too."""
    if not (is_series(column) and is_series(puzzles)) or column.index.equals(puzzles.index):
        return column
    if not column.index.is_unique or len(column.index.symmetric_difference(puzzles.index)) > 0:
        raise ValueError(f"the {name} have another index than the puzzles: pass a list to pair them by position")
    return column.reindex(puzzles.index)


def listed_layouts(layouts: Iterable[str | None]) -> list[str | None]:
    """List a column of layouts, in which a missing one is `None`."""
    column: Any = layouts
    return list(column.astype(object).where(column.notna(), None) if is_series(column) else column)


def refuse_table(puzzles: Any) -> None:
    """Raise for a data frame, unless it has a column for each cell."""
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(puzzles, pandas.DataFrame):
        return
    width = puzzles.shape[1]
    has_text = any(isinstance(cell, str) and len(cell) > 2 for cell in puzzles.head(1).to_numpy().flat)
    if has_text or width < FEWEST_CELL_COLUMNS or math.isqrt(width) ** 2 != width:
        raise TypeError(
            'a data frame is a batch only if it has a column for each cell: pass one column, such as frame["puzzle"], '
            'and any layouts as layout=frame["layout"]'
        )


def refuse_number(item: Any, index: int) -> None:
    """Raise for a number in a puzzle's place, which would else be graded as invalid. NaN is a missing puzzle."""
    if isinstance(item, numbers.Number) and not (is_missing(item) or isinstance(item, bool)):
        raise TypeError(
            f"item {index} is a number, and not a board. As a number, a board loses its leading zeros: "
            "read it as text, as with pandas.read_csv(path, dtype=str)"
        )
