"""What every `thousand` command has in common."""

import signal
import subprocess
import tomllib

import pytest

from games.engine import Game, Record
from portal.cli import main
from portal.environment import ASSETS
from tests.server import THOUSAND

RECORD = Record(("Anna", "Boris", "Vera"), Game.new().shuffle_and_deal("seed")).dumps().encode() + b"\n"


def start(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([THOUSAND, *arguments], **pipes)


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((ASSETS / "pyproject.toml").read_text("utf-8"))["project"]

    with pytest.raises(SystemExit, match="0"):
        main(["--version"])

    assert capsys.readouterr().out == f"thousand {project['version']}\n"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["serve", "--port", "65536"], "from 0 to 65535, not '65536'"),
        (["serve", "--port", "http"], "from 0 to 65535, not 'http'"),
        (["worker", "--concurrency", "0"], "1 or more, not '0'"),
    ],
)
def test_a_bad_number_is_refused_with_the_good_ones(capsys, arguments, complaint):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)

    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [["replay", "-"], ["advise"]])
def test_a_reader_that_has_gone_causes_no_traceback(arguments):
    with start(*arguments) as process:
        process.stdout.close()
        process.stdin.write(RECORD)
        process.stdin.close()

        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_causes_no_traceback():
    # A shell starts its background jobs deaf to SIGINT, and a handler is not inherited as that is.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start("advise") as process:
        signal.signal(signal.SIGINT, usual)
        process.stdin.write(RECORD)
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)

        assert (process.stderr.read(), process.wait()) == (b"", 130)
