"""What shows only in a process of its own: signals, exits, and the command line."""

import os
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest
from samples import CLASH, EMPTY, PUZZLE, SMALL, SMALL_SOLUTION, SOLUTION

import ninefold

SCRIPT = os.path.join(sysconfig.get_path("scripts"), "ninefold")
COMMANDS = [[SCRIPT], [sys.executable, "-m", "ninefold"]]
PRELUDE = "from ninefold import *; from samples import *; import os, signal, threading\n"


def python(code: str, folder: Path) -> str:
    environment = {**os.environ, "PYTHONPATH": os.path.dirname(__file__)}
    command = [sys.executable, "-c", PRELUDE + code]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.mark.parametrize(
    "call",
    [
        "solve(SLOW_FOR_NAIVE, 'naive')",
        "count(EMPTY)",
        "sum(1 for _ in solutions(EMPTY))",
        "next(solutions(SLOW_FOR_NAIVE, 'naive'))",
        "rate(HARD)",
        "explain(HARD)",
        "generate(4, clues=17, timeout=None)",
        "solve_many([SLOW_FOR_NAIVE] * 1000, 'naive')",
        "count_many([EMPTY] * 4)",
        "rate_many([HARD] * 1000)",
        "canonical_many([SOLUTION] * 200_000)",
        "os.mkfifo('pipe'); read('pipe')",
    ],
)
def test_ctrl_c_stops_a_call_and_other_threads_run_meanwhile(call: str, tmp_path: Path) -> None:
    # The timer is a Python thread, so it fires only if the call has let go of the GIL.
    code = f"""
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    {call}
except KeyboardInterrupt:
    print(solve(SMALL))
"""
    assert python(code, tmp_path) == SMALL_SOLUTION


def test_a_handler_that_returns_leaves_the_answer_right(tmp_path: Path) -> None:
    code = """
signal.signal(signal.SIGALRM, lambda *_: solve(SMALL))
signal.setitimer(signal.ITIMER_REAL, 0.005, 0.02)
print(count(EMPTY, 'dlx', limit=30_000))
signal.setitimer(signal.ITIMER_REAL, 0)
"""
    assert python(code, tmp_path) == "30000"


def test_searches_that_are_left_running_do_not_spoil_the_exit(tmp_path: Path) -> None:
    code = """
import time
kept = solutions(EMPTY)
for call in (lambda: count(EMPTY), lambda: count_many([EMPTY]), lambda: [solve(PUZZLE) for _ in range(10**9)]):
    threading.Thread(target=call, daemon=True).start()
time.sleep(0.1)
"""
    assert python(code, tmp_path) == ""


def test_a_forked_child_can_solve(tmp_path: Path) -> None:
    code = """
import multiprocessing
solve_many([PUZZLE] * 10)
with multiprocessing.get_context('fork').Pool(2) as pool:
    print(*pool.map(solve_many, [[SMALL]])[0])
"""
    assert python(f"import warnings; warnings.simplefilter('ignore')\n{code}", tmp_path) == SMALL_SOLUTION


def test_numpy_is_imported_only_for_an_array(tmp_path: Path) -> None:
    code = "import sys; solve_many([rows(PUZZLE)], with_status=True); count_many([PUZZLE]); validate_many([PUZZLE])\n"
    assert python(code + "print('numpy' in sys.modules)", tmp_path) == "False"


@pytest.mark.parametrize("command", COMMANDS)
def test_the_command_has_the_exit_statuses_of_the_program(command: list[str]) -> None:
    def run(*arguments: str | bytes) -> tuple[int, str]:
        done = subprocess.run([*command, *arguments], input=PUZZLE.encode(), capture_output=True, check=False)
        return done.returncode, done.stdout.decode()

    assert run("solve") == (0, SOLUTION + "\n")
    assert run("solve", CLASH) == (1, "invalid\n")
    assert run("solve", b"\xff.txt")[0] == run("nonsense")[0] == 2
    assert run("--version") == (0, f"ninefold {ninefold.__version__}\n")
    assert run("generate", "-n3", "--seed=5")[1].split() == ninefold.generate(3, seed=5)
    assert "_ninefold()" in run("completions", "bash")[1]


def test_a_closed_pipe_ends_the_command_quietly() -> None:
    with subprocess.Popen([SCRIPT, "solve", "--all", EMPTY], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout
        assert child.stderr
        child.stdout.readline()
        child.stdout.close()
        assert (child.wait(60), child.stderr.read()) == (0, b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("verb", [["count", "--all"], ["solve", "--all"]])
def test_a_signal_ends_the_command(verb: list[str], number: int, tmp_path: Path) -> None:
    (tmp_path / "in.txt").write_text(f"{SMALL}\n{EMPTY}\n")
    with subprocess.Popen(
        [SCRIPT, *verb, "in.txt"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell's background job ignores SIGINT, and hands that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        assert child.stdout
        child.stdout.readline()
        time.sleep(0.2)
        child.send_signal(number)
        output, errors = child.communicate(timeout=60)
    assert child.returncode == -number
    assert b"Traceback" not in errors
    assert output.startswith(b">=") == (verb[0] == "count")
