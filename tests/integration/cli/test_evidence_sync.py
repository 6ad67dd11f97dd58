"""`casewright evidence sync`: what lands, what waits, and what a run that is cut short leaves."""

import hashlib
from itertools import count
from random import Random
from urllib.parse import urlsplit

import pytest

from casewright.client.evidence import LocalEvidence
from casewright.client.server import Server
from casewright.client.sync_differences import Comparison
from casewright.client.syncing import Sync
from casewright_core.refusal import Refusal
from tests.integration import forked
from tests.integration.clients import ok
from tests.integration.modes import embedded_only
from tests.integration.observing import promote, ready
from tests.integration.processes import environment
from tests.integration.relay import Relay
from tests.integration.status.test_impact import Pipeline, evidence
from tests.integration.writing import ROBOT, remove, reword, solution

pytestmark = embedded_only


def digest(content):
    return "sha256:" + hashlib.sha256(content.encode()).hexdigest()


class Build:
    """A case whose solutions Sn1 and Sn2 cite the files `one` and `two`, and its pipeline."""

    def __init__(self, stack, root):
        self.stack, self.root = stack, root
        self.case = stack.person("admin").import_case(ROBOT)
        root.mkdir()
        self.write(one="1.0", two="2.0")
        promote(
            self.case,
            solution("Scanner trials", "G2"),
            evidence(location="one", digest=digest("1.0")),
            evidence("Sn2", location="two", digest=digest("2.0")),
        )
        self.pipeline = Pipeline(stack, self.case)

    def grant(self, *elements):
        ok(self.pipeline.grant(elements=elements, uses=500))

    def write(self, **files):
        for name, content in files.items():
            (self.root / name).write_text(content)

    def command(self, *arguments, **options):
        return self.run(*arguments, self.case.id, **options)

    def run(self, *arguments, token=None, url=None):
        token = token or self.pipeline.token["token"]
        env = environment(CASEWRIGHT_URL=url or self.stack.web_url, CASEWRIGHT_TOKEN=token)
        return forked.run(*arguments, cwd=self.root, env=env)

    def sync(self, *, promoting=True, client=Server, **files):
        """What the command does, without the second that a process takes to start."""
        self.write(**files)
        server = client(self.stack.web_url, self.pipeline.token["token"])
        found = Comparison(
            server, server.case(self.case.id), LocalEvidence(self.root), ()
        ).differences()
        run = Sync(server, f"/cases/{self.case.id}", found)
        run.promote(self.pipeline.token["id"]) if promoting else run.stage()
        return found

    def record(self, id="Sn1", view="accepted"):
        record = self.case.get(f"elements/{id}", view=view)["evidence"]
        return record["location"], record["digest"]

    def waiting(self):
        """The pipeline's groups, each with its operations."""
        groups = self.pipeline.case.get("draft", mine=True)["groups"]
        assert {group["state"] for group in groups} <= {"ready"}
        listed = {g["id"]: self.case.get(f"draft/groups/{g['id']}")["items"] for g in groups}
        return {
            id: [(o["element"], o.get("digest") or o["result"]) for o in each]
            for id, each in listed.items()
        }

    def waits(self):
        [operations] = self.waiting().values()
        return operations


@pytest.fixture
def build(stack, tmp_path):
    return Build(stack, tmp_path / "build")


def test_the_command_stages_what_changed_and_reads_nothing_outside(stack, build, tmp_path):
    case, pipeline, run = build.case, build.pipeline, build.command
    (build.root / "reports").mkdir()
    build.write(**{"reports/stop.pdf": "table 6"})
    (tmp_path / "private").write_text("not evidence")
    (build.root / "link").symlink_to(tmp_path / "private")
    place = "reports\\stop.pdf#page=4"
    promote(case, evidence(location=place, number=0), evidence("Sn2", location="https://x"))

    assert "automation" in run("evidence", "sync", token=case.client.token("personal")).stderr
    assessor = case.add_member(stack.person(), "assessor").client.token("personal")
    assert "changed" in run("evidence", "sync", "--dry-run", token=assessor).stdout
    assert [run("evidence", "sync").returncode for _ in range(2)] == [0, 0]
    [group] = case.get("draft")["groups"]
    assert (group["source"], group["state"], group["operation_count"]) == ("automation", "ready", 1)
    refused = run("evidence", "sync", "--promote")
    assert (refused.returncode, "no standing approval" in refused.stderr) == (2, True)
    build.grant("Sn1")
    namesake = case.as_(stack.bearer(pipeline.owner.token("automation", name="nightly")))
    other = ready(namesake, evidence("Sn2", 1))["group_id"]
    assert "Accepted as version 4" in run("evidence", "sync", "--promote").stdout
    assert [group["id"] for group in case.get("draft")["groups"]] == [other]
    assert case.as_(pipeline.owner).get("draft", mine=True)["groups"] == []
    case.revise("draft/discard")
    assert build.record() == (place, digest("table 6"))
    listed = run("impact")
    assert (listed.returncode, "G3 > Sn1" in listed.stdout) == (1, True)

    ready(case, evidence(number=9))
    assert (
        "This makes 2 claims suspect" in run("promote", token=case.client.token("personal")).stdout
    )
    case.revise("draft/discard")

    promote(case, evidence(location="../private"), evidence("Sn2", location="link"))
    done = run("evidence", "sync")
    assert (done.returncode, done.stdout.count("outside")) == (1, 2)
    assert build.waits() == [("Sn1", "unknown"), ("Sn2", "unknown")]


def test_what_is_in_scope_lands_and_the_rest_waits_even_after_a_lost_reply(stack, build):
    build.grant("Sn1")
    build.write(one="1.1", two="2.1")
    with Relay(urlsplit(stack.web_url).port) as relay:
        lost = relay.lose(b"HTTP/1.1 200", after=b"/apply")
        cut = build.command("evidence", "sync", "--promote", url=f"http://127.0.0.1:{relay.port}")
    assert (cut.returncode, lost.is_set()) == (2, True)
    before = build.case.get()
    done = build.command("evidence", "sync", "--promote")
    [id] = build.waiting()
    assert (done.returncode, build.case.get()) == (0, before)
    assert "Sn2  two: waits, as no standing approval names it" in done.stdout
    assert f"Group {id}, with 1 record, waits for a person." in done.stdout
    assert (build.record(), build.waits()) == (("one", digest("1.1")), [("Sn2", digest("2.1"))])


@pytest.mark.parametrize("promoting", [True, False])
def test_later_runs_update_the_one_group_and_withdraw_it_when_the_file_goes_back(build, promoting):
    build.grant("Sn1")
    build.sync(promoting=promoting, two="2.1")
    [id] = build.waiting()
    build.sync(promoting=promoting, two="2.2")
    assert build.waiting() == {id: [("Sn2", digest("2.2"))]}
    (build.root / "two").unlink()
    assert build.sync(promoting=promoting).faults == 1
    assert build.waiting() == {id: [("Sn2", "unknown")]}
    build.sync(promoting=promoting, two="2.0")
    assert (build.waiting(), build.record("Sn2", "working")) == ({}, ("two", digest("2.0")))


def test_a_move_in_the_draft_leaves_accepted_with_the_digest_of_its_own_file(build):
    build.grant("Sn1")
    move = ready(build.case, evidence(location="three"))["group_id"]
    build.sync(three="3.0")
    assert (build.record(), build.waits()) == (("one", digest("1.0")), [("Sn1", digest("3.0"))])
    build.sync(one="1.1")
    assert (build.record(), build.waits()) == (("one", digest("1.1")), [("Sn1", digest("3.0"))])
    assert "G3" in [each["element"] for each in build.case.get("impact")["items"]]
    assert build.record(view="working") == ("three", digest("3.0"))
    build.case.apply(build.case.plan(groups=[move]))
    assert build.record() == ("three", "")
    build.sync()
    assert (build.record(), build.waiting()) == (("three", digest("3.0")), {})


def test_a_move_that_carries_its_digest_is_not_broken(build):
    build.grant("Sn1", "Sn2")
    ready(build.case, evidence(location="three", digest=digest("1.0")))
    build.sync(three="1.0", one="1.1", two="2.1")
    assert (build.record(), build.waits()) == (("one", digest("1.0")), [("Sn1", digest("1.1"))])
    assert build.record("Sn2") == ("two", digest("2.1"))
    build.case.apply(build.case.plan())
    assert build.record() == ("three", digest("1.0"))


def test_other_work_on_the_same_solution_holds_up_only_what_it_must(build, capsys):
    build.grant("Sn1", "Sn2")
    ready(build.case, reword("Sn1", "Brake trials"), evidence(owner="Test lab"))
    theirs = ready(build.case, evidence("Sn2", digest=digest("2.1")))["group_id"]
    build.sync(one="1.1", two="2.1")
    assert (build.record(), build.waiting()) == (("one", digest("1.1")), {})
    assert f"not accepted yet, but group {theirs} has its digest" in capsys.readouterr().out
    build.sync(one="1.2", two="2.2")
    assert (build.record(), build.waits()) == (("one", digest("1.2")), [("Sn2", digest("2.2"))])
    build.sync(two="2.1")
    assert build.waiting() == {}
    ready(build.case, remove("Sn1"))
    assert build.sync(one="1.3").faults == 1
    assert "the draft removes the solution" in capsys.readouterr().out


@pytest.mark.parametrize("fields", [{"number": 7}, {"location": "three"}])
def test_a_group_that_a_person_built_on_stays_one_and_does_not_grow(build, fields):
    build.grant("Sn1")
    build.sync(two="2.1", three="3.0")
    [id] = build.waiting()
    ready(build.case, evidence("Sn2", **fields))
    for night in range(2, 6):
        build.sync(one=f"1.{night}", two=f"2.{night}")
        assert (build.record(), list(build.waiting())) == (("one", digest(f"1.{night}")), [id])
        assert len(build.waits()) == 2
    revision = build.case.revision()
    build.sync()
    assert build.case.revision() == revision
    build.case.apply(build.case.plan())
    location, accepted = build.record("Sn2")
    assert accepted == digest((build.root / location).read_text())


def test_a_group_that_only_a_person_still_needs_holds_up_no_other_solution(build):
    build.grant("Sn1")
    build.sync(two="2.1")
    ready(build.case, evidence("Sn2", digest=digest("2.2")))
    build.sync(one="1.1", two="2.2")
    assert (build.record(), len(build.waiting())) == (("one", digest("1.1")), 1)


def test_groups_that_earlier_runs_piled_up_become_one(build):
    build.grant("Sn1")
    for night in range(1, 4):
        digests = [evidence(f"Sn{n}", digest=digest(f"{n}.{night}")) for n in (1, 2)]
        ready(build.pipeline.case, *digests, title="Update evidence digests")
    oldest = next(iter(build.waiting()))
    build.sync(one="1.3", two="2.3")
    assert build.waiting() == {oldest: [("Sn2", digest("2.3"))]}
    assert build.record() == ("one", digest("1.3"))


def test_the_tokens_other_groups_go_along_unless_they_lift_a_doubt(build):
    build.grant("Sn1")
    build.grant("Sn2")
    promote(build.case, evidence(valid_until="2020-01-01"))
    ready(build.pipeline.case, evidence(valid_until="2999-01-01"))
    build.sync(two="2.1")
    assert len(build.case.get("draft")["groups"]) == 1
    build.sync(one="1.1", two="2.2")
    assert (build.record("Sn2"), build.waiting()) == (("two", digest("2.2")), {})
    assert build.case.get("elements/Sn1", view="accepted")["evidence"]["valid_until"] > "2999"


def test_a_run_mends_what_any_lost_reply_left(build):
    build.grant("Sn1")

    class Losing(Server):
        left = 0

        def send(self, method, path, **options):
            response = super().send(method, path, **options)
            Losing.left -= method == "POST"
            if Losing.left < 0:
                raise Refusal("unavailable", "The reply was lost.")
            return response

    for night in count(1):
        Losing.left, files = night - 1, {"one": f"1.{night}", "two": f"2.{night}"}
        try:
            build.sync(client=Losing, **files)
            break
        except Refusal:
            build.sync()
        assert build.record() == ("one", digest(files["one"]))
        assert build.waits() == [("Sn2", digest(files["two"]))]
    assert (night, build.case.get()["accepted_version"]) == (7, 2 + night)


def test_many_nights_with_people_at_work_never_pile_up_or_mix_files(build):
    build.grant("Sn1")
    random, case = Random(4), build.case
    build.write(three="3.0")
    files = {"one": "1", "two": "2", "three": "3"}
    for _ in range(25):
        if (chance := random.random()) < 0.25:
            ready(case, evidence(location=random.choice(["one", "three"])))
        elif chance < 0.35 and case.get("draft/changes")["total"]:
            case.apply(case.plan())
        elif chance < 0.4:
            case.revise("draft/discard")
        changed = {name: f"{n}.{random.randrange(3)}" for name, n in files.items()}
        build.sync(**dict(random.sample(sorted(changed.items()), 2)))
        assert len(build.waiting()) <= 1
        for id in ("Sn1", "Sn2"):
            location, working = build.record(id, "working")
            assert working == digest((build.root / location).read_text())
            location, accepted = build.record(id)
            assert accepted in [digest(f"{files[location]}.{n}") for n in range(3)]
