"""What the Makefile says on a machine that lacks something."""

import shutil
import subprocess

import pytest

from portal.environment import ASSETS


@pytest.fixture
def make(tmp_path):
    """Runs in a copy of the Makefile's inputs, with a PATH on which there is only an old Python."""
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(ASSETS / name, tmp_path)
    add_failing_program(tmp_path / "bin" / "python3")

    def run(*arguments, **variables):
        return subprocess.run(
            [shutil.which("make"), *arguments],
            cwd=tmp_path,
            env={"PATH": str(tmp_path / "bin"), **variables},
            capture_output=True,
            text=True,
        )

    return run


def add_failing_program(path):
    path.parent.mkdir(parents=True)
    path.write_text("#!/bin/sh\nexit 1\n")
    path.chmod(0o755)


@pytest.mark.parametrize("choice", [[], ["PYTHON=python3"], ["PYTHON=absent"]])
def test_without_a_new_enough_python_it_says_which_it_needs(make, tmp_path, choice):
    done = make("run", *choice)

    assert done.returncode != 0
    assert "needs Python 3.11 or later" in done.stdout
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(("variables", "passes"), [({}, True), ({"CI": "true"}, False)])
def test_without_a_browser_it_names_the_tests_left_out_and_only_ci_fails(make, tmp_path, variables, passes):
    add_failing_program(tmp_path / ".venv" / "bin" / "python")

    done = make("test-browser", "--assume-old=.venv/dev.stamp", **variables)

    assert "LEFT OUT: the tests in tests/browser" in done.stdout
    assert "install Chromium" in done.stdout
    assert (done.returncode == 0) is passes
