"""The command, the type stubs, the manual and the notebook."""

import base64
import doctest
import importlib.metadata
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest
import walkplot
from PIL import Image


def test_the_command_has_the_version_of_the_module(command):
    assert command("--version").stdout.decode() == f"walkplot {walkplot.__version__}\n"
    assert walkplot.__version__ == importlib.metadata.version("walkplot")


def test_the_command_writes_a_whole_picture_to_standard_output(command):
    command("--steps", "99", "a.png")
    assert command("--steps", "99", "--format", "png", "-").stdout == Path("a.png").read_bytes()


def test_the_command_fails_with_its_own_status_and_names_flags(program):
    outcome = subprocess.run([program, "--max-visits", "some"], capture_output=True, text=True)
    assert outcome.returncode == 2
    assert outcome.stderr.startswith("error: --max-visits")


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not Unicode")
def test_the_command_takes_any_file_name_and_closed_streams(program):
    name = b"\xff.txt"
    subprocess.run([program, "--steps", "2", name], check=True, preexec_fn=lambda: os.closerange(0, 3))
    assert Path(os.fsdecode(name)).read_text() == "1 1\n2 2\n3 9\n"


def test_the_stubs_match_the_module():
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "walkplot._native"], check=True)


def test_a_type_checker_knows_the_argument_of_a_function():
    Path("user.py").write_text(
        "import walkplot\n"
        "walk = walkplot.Walk('A346429', rank=lambda to: to.n, where=['n > 1', lambda to: to.dx], steps=9)\n"
        "walk.save('a.png', size=400, legend=True, mark=['n == 2'])\n"
        "walkplot.Walk(where=lambda to: to.number)\n"
    )
    outcome = subprocess.run([sys.executable, "-m", "mypy", "--strict", "user.py"], capture_output=True, text=True)
    errors = [line for line in outcome.stdout.splitlines() if ": error: " in line]
    assert errors == ['user.py:4: error: "Candidate" has no attribute "number"  [attr-defined]']


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_manuals_examples_print_what_is_shown(root):
    examples = "\n".join([*code_blocks(root / "docs/python.md", "pycon"), walkplot.__doc__])
    test = doctest.DocTestParser().get_doctest(examples, {"Walk": walkplot.Walk}, "docs/python.md", None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.failed == 0
    assert results.attempted > 15


def test_the_readmes_example_draws_a_picture(root):
    [example] = code_blocks(root / "README.md", "python")
    exec(example, {})
    assert Image.open("knight.png").format == "PNG"


def test_the_notebook_has_no_stored_output_and_shows_pictures_when_run(root):
    notebook = nbformat.read(root / "examples/walks.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    nbclient.execute(notebook, timeout=120)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.output_type for output in outputs] == ["execute_result"] * 3
    pictures = [base64.b64decode(output.data["image/png"]) for output in outputs if "image/png" in output.data]
    assert [max(Image.open(io.BytesIO(picture)).size) > 300 for picture in pictures] == [True, True]
    assert Image.open("king.gif").n_frames > 1
