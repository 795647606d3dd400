"""The expected results in cases/ come from a separate implementation of the rules."""

import json
from pathlib import Path

import pytest

from games.commands.replay import result
from games.engine import InvalidRecord, Record

CASES = [
    pytest.param(case["record"], case["expect"], id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


def replayed(record):
    try:
        found = json.loads(json.dumps(result(Record.from_dict(record).game)))
    except InvalidRecord as error:
        return {"error": {"deal": error.deal, "move": error.move}}
    return found | {"legal": sorted(found["legal"])}


@pytest.mark.parametrize(("record", "expect"), CASES)
def test_case(record, expect):
    assert replayed(record) == (expect if "error" in expect else expect | {"legal": sorted(expect["legal"])})
