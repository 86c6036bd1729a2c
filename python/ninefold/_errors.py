"""The exceptions. "No solution" is an answer, and never one of these."""


class Error(Exception):
    """The base of ninefold's exceptions.

    In a batch, `index` is the place of the puzzle at fault, from 0. Otherwise it is `None`.
    """

    def __init__(self, message: str = "", index: int | None = None) -> None:
        super().__init__(message)
        self.index = index

    def __str__(self) -> str:
        return super().__str__() if self.index is None else f"puzzle {self.index}: {super().__str__()}"


class InvalidPuzzleError(Error, ValueError):
    """The puzzle is no board, or breaks a rule."""


class NotUniqueError(Error, ValueError):
    """The puzzle has no solution or several, so it has no rating and no steps.

    `reason` says which: `"unsolvable"` or `"multiple"`, as the status of `rate_many` does.
    """

    def __init__(self, message: str = "", index: int | None = None, reason: str = "multiple") -> None:
        super().__init__(message, index)
        self.reason = reason


class UnsupportedError(Error, ValueError):
    """The strategy or the function cannot take this puzzle."""


class StoppedError(Error):
    """The search ended without an answer, which says nothing of whether there is one.

    `reason` is `"timeout"`, `"max_guesses"`, or `"gave_up"` for an incomplete strategy.
    """

    def __init__(self, message: str = "the solver gave up", index: int | None = None, reason: str = "gave_up") -> None:
        super().__init__(message, index)
        self.reason = reason


class StudyError(Error):
    """A study could not be run or loaded."""
