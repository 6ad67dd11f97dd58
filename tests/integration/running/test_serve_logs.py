"""What the log keeps of an exception."""

import json
import logging

import pytest

from casewright_wire.logs import JsonLines

CASE_TEXT = "The reactor trips"


def failure():
    try:
        try:
            {}[CASE_TEXT]
        except KeyError as error:
            raise ExceptionGroup("", [OSError(28, "No space left on device")]) from error
    except ExceptionGroup as error:
        message = f"Task failed\nfuture: <Task exception=KeyError({CASE_TEXT!r})>"
        return logging.makeLogRecord({"msg": message, "exc_info": (type(error), error, None)})


@pytest.mark.parametrize("exception_text", [False, True])
def test_an_exceptions_text_is_logged_only_on_request(exception_text):
    line = JsonLines("web", exception_text=exception_text).format(failure())
    assert (CASE_TEXT in line) == exception_text
    _, full_disk, missing_key = json.loads(line)["exceptions"]
    assert "No space left" in full_disk["text"]
    assert missing_key["type"] == "KeyError"
    assert missing_key["stack"][0].endswith(" failure")
