"""Figures that come from a study's `summary.csv`."""

import csv
import shutil
from collections import defaultdict

from common import CLASSIC, NINEFOLD, ROOT, SCRATCH, Argument, duration, number, output, shared, table

Row = dict[str, str]
Summary = dict[str, dict[str, Row]]


def summary(*command: Argument) -> Summary:
    """Run a study, and give its rows by corpus and entrant."""
    rows: Summary = defaultdict(dict)
    for row in csv.DictReader(output(*command).splitlines()):
        if not row["rank"] and row["unsupported"] != row["cases"]:
            raise SystemExit(f"{row['corpus']} has no ranking: {row['caveat']}")
        rows[row["corpus"]][row["entrant"]] = row
    return dict(rows)


def kept(name: str, *charts: str) -> Summary:
    """Run a study of `docs/study`, and keep its summary and some charts beside it."""
    folder, out = ROOT / "docs/study" / name, SCRATCH / name
    rows = summary(NINEFOLD, "study", "run", f"{folder}.toml", "--out", out, "--format", "csv")
    folder.mkdir(exist_ok=True)
    for file in "summary.csv", *charts:
        shutil.copy(out / file, folder)
    return rows


def compare(strategies: list[str], *options: Argument) -> dict[str, Row]:
    """Compare on one whole corpus."""
    named = [f"--strategy={spec}" for spec in strategies]
    (rows,) = summary(NINEFOLD, "compare", "--all", "--timeout", "1s", "--format", "csv", *named, *options).values()
    return rows


def bound(row: Row) -> str:
    """Mark a figure that stopped searches have cut short."""
    return "≥" if int(row["stopped"]) else ""


def mean(row: Row) -> str:
    """Give the time of a puzzle."""
    return bound(row) + duration(float(row["mean_ns"]) / 1e9)


def ratio(row: Row, base: Row) -> str:
    """Give one total time over another."""
    return bound(row) + number(float(row["mean_ns"]) / float(base["mean_ns"])) if row["mean_ns"] else ""


def cost(row: Row) -> str:
    """Give the time and the guesses of a puzzle."""
    return f"{mean(row)}, {number(float(row['mean_guesses']))}"


def code(names: list[str]) -> list[str]:
    """Set names as code."""
    return [f"`{name}`" for name in names]


def strategies() -> str:
    """The complete strategies on the built-in corpora."""
    rows = kept("strategies", "ranking.svg", "cactus-3-hard.svg")
    names = ["naive", "min-box", "min-box:original=true", "csp", "dlx", "propagate", "sat", "simd", "auto"]
    body = ([f"`{name}`", *(cost(corpus[name]) for corpus in rows.values())] for name in names)
    return table(["strategy", *code(list(rows))], body)


def course() -> str:
    """The textbook's heuristics, by nodes."""
    rows = kept("course", "box-1-easy-nodes.svg", "box-2-minimal-nodes.svg", "box-3-hard-nodes.svg")
    names = sorted(rows["hard"], key=lambda name: -float(rows["hard"][name]["mean_nodes"]))
    body = ([f"`{name}`", *(number(float(corpus[name]["mean_nodes"])) for corpus in rows.values())] for name in names)
    return table(["strategy", *code(list(rows))], body)


def ablation() -> str:
    """Each level of inference under each branching rule."""
    rows, rules = kept("ablation")["hard"], ["first", "min-cell", "min-any", "wdeg"]
    levels = ["none", "naked", "singles", "locked", "alldiff"]
    body = ([f"`{it}`", *(cost(rows[f"propagate:infer={it},branch={rule}"]) for rule in rules)] for it in levels)
    return table(code(["infer", *rules]), body)


def givens() -> str:
    """The sweep over the share of givens."""
    kept("givens", "sweep.svg")
    return "![Success rate and median time against the share of givens](docs/study/givens/sweep.svg)"


def peers(contest: str, corpora: list[str], *settings: str) -> list[tuple[str, dict[str, Row]]]:
    """Run a contest with peer crates."""
    files = [shared(f"corpora/{name}") for name in corpora]
    rows = summary("env", "FORMAT=csv", *settings, ROOT / "benches/peers/run", contest, *files)
    return list(zip(code(corpora), rows.values(), strict=True))


def sudoku_crate() -> str:
    """The fastest other crate."""
    ours = ["auto", "simd:level=sse4.2"]
    rows = peers("sudoku", CLASSIC, "SHUFFLES=1", f"STRATEGIES={str(ours)[1:-1]}")
    body = ([name, mean(it["auto"]), *(ratio(it["sudoku crate"], it[own]) for own in ours)] for name, it in rows)
    return table(["corpus", "`auto`, each puzzle", "times faster", "with SSE4.2 alone"], body)


def exact_cover() -> str:
    """Other crates' dancing links."""
    crates = ["dlx", "dlx-rs", "exact-covers"]
    rows = peers("exact-cover", ["kaggle", "17-clue", "top1465", "hardest-11plus"])
    body = ([name, *(ratio(it[f"{crate} crate"], it["dlx"]) for crate in crates)] for name, it in rows)
    return table(["300 puzzles of", *code(crates)], body)


def jobs() -> str:
    """The default against the others, away from the ordinary 9x9."""
    options: dict[str, list[Argument]] = {
        "counting up to 10,000 on `multiple`": ["--corpus", "multiple", "--task", "count", "--limit", "10000"],
        "sparse boards, `slow-boards.tsv`": ["tests/data/slow-boards.tsv"],
        "pencilmarks, `sukaku-86-clue`": [shared("corpora/sukaku-86-clue")],
        "`diagonal`": [shared("corpora/diagonal"), "--layout", "3x3+x"],
        "`windoku`": [shared("corpora/windoku"), "--layout", "3x3+windoku"],
        "`jigsaw`, with set-up": [shared("corpora/jigsaw"), "--layout", "jigsaw"],
        "`16x16-top44`": [shared("corpora/16x16-top44")],
        "`killer`, with set-up": ["--corpus", "killer"],
    }
    others = ["simd", "dlx", "propagate", "sat"]
    rows = ((job, compare(["auto", *others], *given)) for job, given in options.items())
    body = ([job, mean(it["auto"]), *(ratio(it[other], it["auto"]) for other in others)] for job, it in rows)
    return table(["job", "`auto`, each puzzle", *code(others)], body)


def guesses() -> str:
    """How hard the built-in hard corpus is."""
    names = ["dlx", "propagate", "simd", "sat"]
    corpora: dict[str, Argument] = {"`hard`": "--corpus=hard", "`top1465`": shared("corpora/top1465")}
    rows = ((name, compare(names, given, "--shuffles", "4", "--repeats", "1")) for name, given in corpora.items())
    body = ([corpus, *(number(float(it[name]["mean_guesses"])) for name in names)] for corpus, it in rows)
    return table(["corpus", *code(names)], body)
