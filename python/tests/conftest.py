import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def program():
    """The command that was installed with the module."""
    return str(Path(sysconfig.get_path("scripts")) / "walkplot")


@pytest.fixture
def command(program):
    return lambda *arguments: subprocess.run([program, *arguments], check=True, capture_output=True, timeout=120)
