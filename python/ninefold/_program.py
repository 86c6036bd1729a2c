"""The `ninefold` command, which must behave as the native program does."""

import os
import signal
import sys
import sysconfig

from ninefold import _native


def main() -> int:
    """Run the installed script."""
    script = os.path.abspath(sys.argv[0])
    # On Windows the script is an .exe, whose ending is left out of `argv`.
    return run(script if os.path.isfile(script) else installed_launcher(), sys.argv)


def installed_launcher() -> str:
    """Find the script that was installed with this package."""
    from importlib import metadata  # It is slow to import, and the script itself has no need of it.

    name = "ninefold.exe" if os.name == "nt" else "ninefold"
    site = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    files = [file for found in metadata.distributions(name="ninefold", path=[site]) for file in found.files or []]
    recorded = [os.path.normpath(str(file.locate())) for file in files if file.name == name]
    # `pip install --target` puts it beside the package, and records a wrong place.
    places = [os.path.join(site, "bin", name), *recorded]
    return next(filter(os.path.isfile, places), os.path.join(sysconfig.get_path("scripts"), name))


def run(launcher: str, arguments: list[str]) -> int:
    """Undo what Python's start-up does to a process, do what Rust's does, and run the command line."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGXFSZ"):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    # If a standard stream is closed, the next file to be opened would take its place.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    return _native.run_program(arguments, launcher, os.path.abspath(_native.__file__))
