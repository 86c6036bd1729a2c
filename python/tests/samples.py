"""Puzzles with known answers."""

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
UNSOLVABLE = "531" + PUZZLE[3:]
CLASH = "535" + PUZZLE[3:]
EMPTY = "." * 81
SMALL, SMALL_SOLUTION = ".4.3.....3..2...", "1423324143122134"
# It takes naive backtracking tens of millions of guesses.
SLOW_FOR_NAIVE = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
# AI Escargot, by Arto Inkala.
HARD = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."


def cells(text: str) -> list[int]:
    return [0 if symbol == "." else int(symbol, 36) for symbol in text]


def rows(text: str) -> list[list[int]]:
    side = round(len(text) ** 0.5)
    return [cells(text[start : start + side]) for start in range(0, len(text), side)]
