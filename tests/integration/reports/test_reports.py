"""Baselines, the evidence register and the report, as an assessor gets them."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta

import pytest

from casewright_core.digests import digest
from casewright_core.queries.questions import ListFindings
from casewright_wire.messages import cases, impact, reports, waivers
from tests.integration.clients import ok
from tests.integration.in_process import Services
from tests.integration.modes import embedded_only
from tests.integration.observing import promote, ready, refusal, texts
from tests.integration.writing import ROBOT, claim, reword, solution
from tests.unit.report.reading import assert_in_order, squeezed, words_of

DRAFTED = "Unapproved words"


@pytest.fixture
def case(stack):
    return stack.admin.import_case(ROBOT)


def evidence(**record):
    return {"type": "SetEvidence", "element": "Sn1", **record}


def try_name(case, name, **more):
    return case.request("POST", "baselines", json={"name": name, **more})


def test_an_approver_names_a_version_once_and_it_is_audited(stack, case):
    first = digest(case.export())
    promote(case, claim("The horn is audible"))
    refusal(try_name(case.add_member(stack.person(), "author"), "A"), 403, "forbidden")
    program = case.as_(stack.bearer(stack.admin.token("personal")))
    refusal(try_name(program, "A"), 403, "human-approval-required")
    refusal(try_name(case, "A", version=3), 404, "not-found")
    refusal(try_name(case, "A\nB"), 422, "invalid-request")
    revision = case.revision()
    named = [
        ok(try_name(case, "Release 1")),
        ok(try_name(case, "設計審査", version=1, note="Kept")),
    ]
    refusal(try_name(case, " release 1"), 409, "already-exists")
    assert [(b["version"], b["digest"]) for b in named] == [(2, digest(case.export())), (1, first)]
    assert (case.get("baselines")["items"], case.revision()) == (named, revision)
    entry = case.get("history")["items"][-1]
    assert (entry["kind"], entry["details"]["digest"]) == ("baseline", first)


def test_the_register_follows_the_view_and_its_csv_is_of_accepted(stack, case):
    promote(case, evidence(owner="=Lab", valid_until="2001-01-01"))
    ready(case, solution(DRAFTED, "G4"))
    assessor = case.add_member(stack.person(), "assessor")
    assert [e["text"] for e in case.get("evidence", expired=False)["items"]] == [DRAFTED]
    register = assessor.get("evidence")
    [entry] = register["items"]
    assert (register["view"], entry["expired"], entry["supports"][0]["id"]) == (
        "accepted",
        True,
        "G3",
    )
    refusal(assessor.request("GET", "evidence", params={"view": "working"}), 403, "forbidden")

    def rows(**query):
        sheet = io.StringIO(case.export(format="csv", **query).decode("utf-8-sig"))
        return [(r["id"], r["owner"], r["expired"], r["status"]) for r in csv.DictReader(sheet)]

    assert entry["status"] == "in_doubt"
    assert rows() == [("Sn1", "'=Lab", "yes", "in_doubt")]
    assert rows(version=1) == [("Sn1", "", "no", "supported")]


def test_the_register_knows_which_claims_are_suspect(case):
    def above():
        [row] = csv.DictReader(io.StringIO(case.export(format="csv").decode("utf-8-sig")))
        return case.get("evidence")["items"][0]["supports"][0]["status"], row["supports_status"]

    assert above() == ("supported", "supported")
    promote(case, evidence(digest=digest(b"first")))
    promote(case, evidence(digest=digest(b"second")))
    assert above() == ("in_doubt", "in_doubt")


def test_evidence_expires_by_the_owners_clock(tmp_path):
    with Services(tmp_path) as services:
        case = services.import_case(ROBOT)
        # Backwards, since a leap forwards could end the session.
        day = services.time.astimezone(UTC).date() - timedelta(days=1)
        services.time = datetime.combine(day, datetime.max.time(), UTC).replace(second=0)
        case.ready(evidence(valid_until=day.isoformat()))
        case.apply(case.plan())
        for expired in (False, True):
            assert case.call(reports.ListEvidence).items[0].expired is expired
            assert (b'"yes"' in case.call(cases.Export, format="csv").content) is expired
            services.time += timedelta(minutes=1)


@pytest.mark.parametrize("format", ["pdf", "docx"])
@embedded_only
def test_the_report_tells_the_accepted_case_and_nothing_of_the_draft(stack, case, format):
    was = texts(case)["G4"]
    ok(try_name(case, "Design review"))
    challenge = {"type": "AddChallenge", "parent": "G2", "child": "$doubt"}
    promote(
        case,
        reword("G4", "The scanner sees a leg"),
        evidence(location="trials/report-7.pdf", valid_until="2001-01-01"),
        {"type": "CreateClaim", "ref": "$doubt", "text": "Fog was never tried"},
        challenge,
    )
    finding = case.get("findings")["items"][0]
    waiver = {"finding_id": finding["id"], "reason": "Agreed with the operator"}
    ok(case.request("POST", "waivers", json=waiver))
    suspect = case.get("impact", element="G3")["items"][0]
    cleared = {"claims": {"G3": suspect["digest"]}, "reason": "Trials were repeated"}
    ok(case.request("POST", "impact/clear", json=cleared))
    ready(case, claim(f"{DRAFTED} are all safe"), title=DRAFTED)
    drafted = case.get("findings", new=True)["items"][0]
    ok(case.request("POST", "waivers", json={"finding_id": drafted["id"], "reason": DRAFTED}))
    ok(case.request("POST", "comments", json={"subject_id": "G1", "text": DRAFTED}))

    assessor = case.add_member(stack.person(), "assessor")
    query = {"format": format, "baseline": "design review"}
    response = assessor.request("GET", "export", params=query)
    assert f"report v2.{format}" in response.headers["content-disposition"]
    rest = words_of(response.content)
    assert squeezed(DRAFTED) not in rest
    assert_in_order(
        rest,
        *("in doubt G1", digest(case.export()), "Contents", "How to read the figures"),
        *("1 Summary", "is open: “Fog was never tried”", "No assessor has signed off"),
        *("2 Status", "is open: “Fog was never tried”", "Figure 1. The modules"),
        *("4 Claims", "The scanner sees a leg"),
        *("5 Evidence register", "trials/report-7.pdf", "Expired"),
        *("6 Open challenges", "Fog was never tried"),
        *("8 Findings and waivers", "Waived because", waiver["reason"]),
        *("9 Suspect claims", "was reworded", cleared["reason"]),
        *("10 Approvals", "A change", "Design review"),
        *("11 Changes since the baseline", was, "The scanner sees a leg"),
    )


def test_a_report_of_an_earlier_version_knows_nothing_later(case):
    first = digest(case.export())
    promote(case, claim("Added later"))
    ok(try_name(case, "Release 1"))
    words = words_of(case.export(format="docx", version=1))
    assert first in words
    assert "Superseded" in words
    assert not [w for w in ("Addedlater", "Release1") if w in words]
    for query, status, code in (
        ({"format": "pdf", "version": 1, "baseline": "Release 1"}, 422, "invalid-request"),
        ({"format": "csv", "baseline": "Release 1"}, 422, "invalid-request"),
        ({"format": "pdf", "baseline": "Release 2"}, 404, "not-found"),
        ({"format": "pdf", "version": 3}, 404, "not-found"),
    ):
        refusal(case.request("GET", "export", params=query), status, code)


def test_approvals_name_what_was_accepted_and_what_was_lifted(case):
    promote(case, {"type": "SetDefeated", "element": "Sn1"})
    promote(case, {"type": "ClearDefeated", "element": "Sn1"})
    defeat, clearing = (entry["details"] for entry in case.get("history")["items"][-2:])
    [problem], [doubt] = defeat["accepted_problems"], clearing["lifted_doubts"]
    assert_in_order(
        words_of(case.export(format="docx")).rpartition("10Approvals")[2],
        *("Lifted 1 doubt:", doubt["detail"], "went from undermined to"),
        *("Accepted with 1 new problem:", problem["message"], "to undermined"),
    )


def test_a_report_of_the_past_can_be_made_again(tmp_path):
    with Services(tmp_path) as services:
        case = services.import_case(ROBOT)

        def later():
            services.time += timedelta(minutes=2)

        def accept(*operations):
            later()
            case.ready(*operations)
            case.apply(case.plan())

        def made(**asked):
            """Without the words that say when this copy was made."""
            words = words_of(case.call(cases.Export, format="docx", **asked).content)
            return re.sub(
                r"Thiscopy.*?Contents|(Asof|sectionisasof)[0-9:-]+UTC\.(Verd|Nonc)", "", words
            )

        def waive(reason):
            later()
            finding = next(each for each in case.ask(ListFindings()).items if not each.waiver)
            return case.call(waivers.WaiveFinding, finding_id=finding.id, reason=reason)

        expiry = services.time + timedelta(minutes=9)
        unargued = claim("The mast is stable")
        accept(
            reword("G3", "It brakes in time"), evidence(valid_until=expiry.isoformat()), unargued
        )
        first = waive("Waived before")
        later()
        case.call(reports.NameBaseline, name="Submitted")
        submitted = made(at_baseline="Submitted")
        assert_in_order(submitted, "when the baseline “Submitted” was named", "0 expired")
        assert_in_order(submitted, "is suspect until", "Waived before", "was reworded")

        waive("Waived after")
        case.call(waivers.WithdrawWaiver, waiver_id=first.id)
        later()
        suspects = {each.element: each.digest for each in case.call(impact.GetImpact).items}
        case.call(impact.ClearClaims, claims=suspects, reason="Looked again")
        accept(claim("The horn is audible"))
        superseded = made(version=2)
        assert_in_order(superseded, "when version 3 superseded this one", "1 expired")
        assert_in_order(superseded, "Waived after", "No claim is suspect", "Looked again")
        assert "Waivedbefore" not in superseded

        waive("Waived last")
        accept(reword("G3", "It brakes"), evidence(valid_until=""))
        case.call(reports.NameBaseline, name="Next")
        assert made(at_baseline="Submitted") == submitted
        assert made(version=2) == superseded


def test_an_export_refuses_what_its_format_cannot_honour(case):
    promote(case, claim("The horn is audible"))
    for query, named in (
        ({"format": "original", "version": 2}, "`version`"),
        *(({"format": each, "language": "ja"}, "`language`") for each in ("svg", "sacm23")),
        ({"format": "original", "language": "ja"}, "`language`"),
        ({"language": "ja"}, "`language`"),
    ):
        problem = refusal(case.request("GET", "export", params=query), 422, "invalid-request")
        assert named in problem["next_action"]
    assert case.export(format="original", version=1) == ROBOT.read_bytes()
