"""What every test has."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _away_from_the_source(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Make a child process find the installed package, and not its source, which lacks the native half."""
    monkeypatch.chdir(tmp_path)
