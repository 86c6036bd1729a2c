"""Measure the manual's figures again, and put each table under its `<!-- figure: NAME -->`.

Usage: python3 benches/figures [NAME...]

It needs a quiet Linux machine. NINEFOLD_SHARED names the folder of other people's corpora. A figure that lacks those,
or Debian's `cadical`, `qqwing` or `time`, is left as it was, and the status is then 1.
"""

import re
import sys
from collections.abc import Callable

import processes
import studies
from common import ROOT, UnavailableError, output

import benches

FIGURES: dict[str, Callable[[], str]] = {
    "strategies": studies.strategies,
    "course": studies.course,
    "ablation": studies.ablation,
    "givens": studies.givens,
    "sudoku-crate": studies.sudoku_crate,
    "exact-cover": studies.exact_cover,
    "jobs": studies.jobs,
    "guesses": studies.guesses,
    "files": processes.files,
    "formats": processes.formats,
    "large": processes.large,
    "ratings": processes.ratings,
    "other": processes.other,
    "threads": benches.threads,
    "worst-cases": benches.worst_cases,
    "python": benches.python,
}


def publish(name: str, figure: str) -> None:
    """Replace the paragraph under the figure's mark."""
    mark, places = f"<!-- figure: {name} -->\n", 0
    for page in ROOT / "strategies.md", ROOT / "docs/performance.md":
        text, count = re.subn(f"{mark}(.+\n)*", lambda _: f"{mark}{figure.strip()}\n", page.read_text("utf-8"))
        page.write_text(text, "utf-8")
        places += count
    if places != 1:
        sys.exit(f"the manual has {places} places for {name}")


def main() -> int:
    """Make the figures that are named, or else all."""
    names, status = sys.argv[1:] or list(FIGURES), 0
    if not FIGURES.keys() >= set(names):
        sys.exit(f"usage: python3 benches/figures [{'|'.join(FIGURES)}]...")
    output("cargo", "build", "--release", "--locked")
    for name in names:
        try:
            figure = FIGURES[name]()
        except UnavailableError as lack:
            print(f"LEFT OUT: {name}, which needs {lack}", file=sys.stderr)
            status = 1
        else:
            print(f"{name}\n{figure}\n", flush=True)
            publish(name, figure)
    return status


if __name__ == "__main__":
    sys.exit(main())
