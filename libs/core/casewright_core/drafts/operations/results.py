"""How a new file, criterion or result settles the rest of an evidence record."""

from collections.abc import Mapping
from datetime import UTC, datetime

from msgspec.structs import replace

from casewright_core.argument.expiry import expires_at
from casewright_core.argument.records import Evidence
from casewright_core.drafts.attempt import Attempt
from casewright_core.evidence.inquiries import Inquiry, Reply
from casewright_core.evidence.results import NOT_JUDGED, freshness

# The fields that say how one file fared.
OUTCOME_FIELDS = ("result", "summary", "metric", "tests")
# Giving one of these has the file judged again.
JUDGING_FIELDS = frozenset(("digest", "criterion", "result"))
_RESTARTING = frozenset(("fresh_for", "valid_until"))


def ask_about(attempt: Attempt, old: Evidence, new: Evidence, given: Mapping[str, str]) -> Reply:
    """What the case's files say of the record as it is to be. Offline, they say nothing."""
    judging = given.keys() & JUDGING_FIELDS
    is_bad_news = judging == {"result"} and given["result"] in ("failed", "unknown")
    if attempt.replies and not attempt.replaying:
        if new.fresh_for:
            attempt.pins["now"] = attempt.replies.now.isoformat(timespec="seconds")
        # Bad news needs no proof. It may be about the file that should have come next.
        if new.digest and judging and not is_bad_news:
            inquiry = Inquiry(
                digest=new.digest,
                criterion=new.criterion,
                expected=old.tests if old.criterion == new.criterion else "",
                reported=given.get("tests", ""),
                is_said_to_pass=given.get("result") == "passed",
            )
            if (reply := attempt.replies.to(inquiry)) != Reply():
                attempt.pins["reply"] = reply.model_dump_json(exclude_defaults=True)
    elif new.fresh_for and not attempt.replaying:
        attempt.pins["now"] = datetime.now(UTC).isoformat(timespec="seconds")
    return Reply.model_validate_json(attempt.pins.get("reply", "{}"))


def with_result(old: Evidence, new: Evidence, given: Mapping[str, str], reply: Reply) -> Evidence:
    """`new` is `old` with the fields that were given."""
    is_other_test = old.criterion != new.criterion
    if found := reply.outcome:
        said = found.model_dump(include={"criterion", "result", "summary", "metric"})
    elif "result" in given or is_other_test or old.digest != new.digest:
        said = {name: given.get(name, "") for name in ("result", "summary", "metric")}
        if new.criterion and not said["result"]:
            said = {"result": "unknown", "summary": NOT_JUDGED, "metric": ""}
    else:
        return new
    new = replace(new, **said)
    expected = "" if is_other_test else old.tests
    if new.result != "passed":
        return replace(new, tests=reply.tests or expected)
    tests, lost = reply.tests or given.get("tests", ""), reply.lost
    if (old.digest, old.result) == (new.digest, "passed"):
        tests = tests or expected
    if expected not in ("", reply.expected, tests):
        # The report was not compared with these tests.
        lost = lost or 1
    if not lost:
        return replace(new, tests=tests)
    before = int(old.tests_lost) if old.tests_lost.isdecimal() and len(old.tests_lost) < 10 else 0
    which = reply.lost_names or "some that Casewright cannot name"
    summary = f"{new.summary or 'Passed'}; no longer run: {which}"
    return replace(new, tests=tests, tests_lost=str(before + lost), summary=summary)


def with_freshness(old: Evidence, new: Evidence, given: Mapping[str, str], now: str) -> Evidence:
    """A new file that does not fail starts the time again. Setting the time extends no date."""
    if not (new.fresh_for and now) or given.get("valid_until"):
        return new
    until = datetime.fromisoformat(now) + freshness(new.fresh_for)
    is_renewed = new.digest not in ("", old.digest) and new.result in ("", "passed")
    if is_renewed or (until < expires_at(new.valid_until) and given.keys() & _RESTARTING):
        return replace(new, valid_until=until.isoformat().replace("+00:00", "Z"))
    return new
