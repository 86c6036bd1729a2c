"""Print the licence notices of the crates that the wheel links, on Linux, macOS or Windows.

Usage: python3 python/notices.py > python/LICENSE-CRATES
"""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

TARGETS = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
HEADING = """\
This package links the crates below. Where one offers a choice of licences, it is used under the one that is shown.
It also links Rust's standard library, copyright The Rust Project Contributors, under the terms of LICENSE-APACHE."""


def cargo(*arguments: str) -> str:
    """Return what Cargo says of the package."""
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=Path(__file__).parent, text=True)


def notices(folder: Path, licence: str) -> list[str]:
    """Return a crate's notices. Of a choice that has MIT, that is enough."""
    files = sorted(path for path in folder.iterdir() if re.match("licen[cs]e|copy|notice", path.name, re.IGNORECASE))
    if "AND" not in licence and any("MIT" in path.name for path in files):
        files = [path for path in files if re.search("MIT|NOTICE|COPYRIGHT", path.name)]
    texts = [path.read_text(encoding="utf-8").strip("\n") for path in files]
    # batsat has its notices at the top of its source files.
    sources = (path.read_text(encoding="utf-8") for path in folder.glob("src/**/*.rs"))
    texts = texts or [header[1] for text in sources if (header := re.match(r"/\*.*\n(Copyright[^*]*)\n\*", text))]
    if not texts:
        raise SystemExit(f"{folder.name} has no notice")
    return texts


def main() -> None:
    """Print each distinct text once, under the crates that have it."""
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", *(f"--target={it}" for it in TARGETS))
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = defaultdict(set)
    for package in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        if package["source"] and (package["name"], f"v{package['version']}") in linked:
            for text in notices(Path(package["manifest_path"]).parent, package["license"]):
                crates[text].add(package["name"])
    print(HEADING)
    for names, text in sorted((", ".join(sorted(names)), text) for text, names in crates.items()):
        print("", "=" * 80, names, "=" * 80, text, sep="\n")


if __name__ == "__main__":
    main()
