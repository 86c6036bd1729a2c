"""A fast Sudoku constraint engine, with ratings, canonical forms, a generator and performance studies.

>>> import ninefold
>>> ninefold.solve(".4.3.....3..2...")
'1423324143122134'

A puzzle is text, a list or a NumPy array, with 0 for a blank, and an answer comes back in the same form.
"""

from ninefold._analysis import Analysis, Clues, analyse
from ninefold._dataset import Grade, check, check_many, duplicated, grade, grade_many, shuffle_many
from ninefold._errors import (
    Error,
    InvalidPuzzleError,
    NotUniqueError,
    StoppedError,
    StudyError,
    UnsupportedError,
)
from ninefold._files import read, scan
from ninefold._forms import Puzzle
from ninefold._generate import generate
from ninefold._human import Explanation, Rating, Step, explain, hint, rate
from ninefold._many import (
    canonical_many,
    count_many,
    counters_many,
    rate_many,
    solve_many,
    to_array,
    to_text,
    validate_many,
)
from ninefold._native import VERSION as _VERSION
from ninefold._search import canonical, count, solutions, solve, strategies, validate
from ninefold._serve import serve
from ninefold._study import Study, run_study

__version__ = _VERSION
__all__ = [
    "Analysis",
    "Clues",
    "Error",
    "Explanation",
    "Grade",
    "InvalidPuzzleError",
    "NotUniqueError",
    "Puzzle",
    "Rating",
    "Step",
    "StoppedError",
    "Study",
    "StudyError",
    "UnsupportedError",
    "analyse",
    "canonical",
    "canonical_many",
    "check",
    "check_many",
    "count",
    "count_many",
    "counters_many",
    "duplicated",
    "explain",
    "generate",
    "grade",
    "grade_many",
    "hint",
    "rate",
    "rate_many",
    "read",
    "run_study",
    "scan",
    "serve",
    "shuffle_many",
    "solutions",
    "solve",
    "solve_many",
    "strategies",
    "to_array",
    "to_text",
    "validate",
    "validate_many",
]

# Tracebacks and pickles then use the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__
