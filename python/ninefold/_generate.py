"""Puzzles from a seed."""

from __future__ import annotations

import os
from typing import TypedDict, Unpack, overload

from ninefold import _native


class _Options(TypedDict, total=False):
    seed: int | None
    layout: str
    kind: str
    clues: int | str | None
    symmetry: str
    difficulty: str | None
    rating: float | str | tuple[float | None, float | None] | None
    timeout: float | None
    threads: int | None


@overload
def generate(n: None = None, **options: Unpack[_Options]) -> str: ...
@overload
def generate(n: int, **options: Unpack[_Options]) -> list[str]: ...
def generate(
    n: int | None = None,
    *,
    seed: int | None = None,
    layout: str = "3x3",
    kind: str = "unique",
    clues: int | str | None = None,
    symmetry: str = "none",
    difficulty: str | None = None,
    rating: float | str | tuple[float | None, float | None] | None = None,
    timeout: float | None = 30,
    threads: int | None = None,
) -> str | list[str]:
    """Return one puzzle as text, or a list of `n`. They are those of `ninefold generate` with the same options.

    A puzzle with rules, such as cages, is `CELLS@LAYOUT`, which every function takes.

    Args:
        n: How many. A longer list starts with the puzzles of a shorter one.
        seed: The same seed gives the same puzzles on every machine and in every release. By default it is random.
        layout: As for `solve`.
        kind: `unique`, `minimal`, `full`, `multiple`, `unsolvable`, `blanked` or `killer`.
        clues: Exactly this many, or a share of the cells such as `"45%"`.
        symmetry: `none`, `rotate180`, `rotate90`, `mirror`, `flip`, `diagonal`, `antidiagonal` or `dihedral`.
        difficulty: `singles` (or `easy`), `locked` (or `medium`), `search` or `hard`.
        rating: A rating, or the least and the most, of which either may be `None`, or text such as `"7.0.."`.
        timeout: The most seconds for each puzzle. It never changes a puzzle.
        threads: By default one for each processor.

    Raises:
        ValueError: If the options ask for a puzzle that cannot exist.
        StoppedError: If the time runs out.

    """
    if seed is None:
        seed = int.from_bytes(os.urandom(8))
    if isinstance(rating, tuple | list):
        least, most = ("" if end is None else f"{end:g}" for end in rating)
        rating = f"{least}..{most}"
    elif rating is not None and not isinstance(rating, str):
        rating = f"{rating:g}"
    named = {"layout": layout, "kind": kind, "clues": clues, "symmetry": symmetry, "difficulty": difficulty}
    options = [(name, str(value)) for name, value in {**named, "rating": rating}.items() if value is not None]
    puzzles = _native.generate(1 if n is None else n, seed, options, timeout, threads or 0)
    return puzzles[0] if n is None else puzzles
