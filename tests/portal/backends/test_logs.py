import json
import logging

import redis

from portal.backends import logs

FORGED = "Ann\n2026-01-01 00:00:00,000 ERROR root: forged\r\x1b[2K\u2028more"


def record_of(error):
    return logging.LogRecord(
        "tables", logging.ERROR, "", 0, "No seat for %s", (FORGED,), (type(error), error, None)
    )


def test_in_plain_logs_only_the_record_starts_at_the_margin():
    first, *others = logs.PlainFormatter().format(record_of(ValueError(FORGED))).splitlines()

    assert first.endswith(r"No seat for Ann\n2026-01-01 00:00:00,000 ERROR root: forged\r\x1b[2K\u2028more")
    assert [line[:15] for line in others] == ["    ValueError:", "    2026-01-01 "]
    assert all(line.isprintable() for line in others)


def test_in_json_a_record_is_one_line():
    [line] = logs.json_formatter().format(record_of(ValueError("Вера"))).splitlines()

    fields = json.loads(line)
    assert fields.keys() == {"time", "level", "logger", "process", "message", "traceback"}
    assert (fields["message"], fields["traceback"]) == (f"No seat for {FORGED}", "ValueError: Вера")


def test_only_an_outage_loses_its_traceback():
    outage, bug = record_of(redis.ConnectionError("100% refused")), record_of(ValueError())

    assert all(map(logs.BriefOutages().filter, [outage, bug]))

    assert (outage.exc_info, outage.getMessage()) == (None, f"No seat for {FORGED}: 100% refused")
    assert bug.exc_info
