"""Run the examples of a page in a temporary folder, with the interpreter and the `ninefold` that run this.

Usage: python run_manual.py PAGE

A block whose first line is a comment with a file's name is written to that file. The other Python blocks run in order
as one program, and so do the shell's lines that start with `ninefold` or a prompt.
"""

import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path


def run(page: Path) -> None:
    text, ran = page.read_text(encoding="utf-8"), 0
    names: dict[str, object] = {}
    for block in re.finditer(r"^```(python|toml|sh|console)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        language, code = block.groups()
        if file := re.match(r"# (\w+\.\w+)\n", code):
            Path(file[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            # The empty lines make a traceback's line numbers those of the page.
            exec(compile("\n" * text.count("\n", 0, block.start(2)) + code, page, "exec"), names)
            ran += 1
        elif language == "console":
            # What they print, and so how they end, is tested with the program.
            for command in re.findall(r"^\$ (.*)", code, re.MULTILINE):
                subprocess.run(command, shell=True, check=False, capture_output=True)
        else:
            for command in re.findall(r"^ninefold .*", code, re.MULTILINE):
                subprocess.run(command, shell=True, check=True)
    if not ran:
        sys.exit(f"{page} has no examples")
    print(f"The {ran} Python examples of {page.name} ran.")


if __name__ == "__main__":
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    manual = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run(manual)
