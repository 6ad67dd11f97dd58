"""Every way to change a case, in any order, against a model that knows no operation.

The model remembers only the fields that each batch was seen to change when it was staged.
Whatever happens later, working must be accepted plus exactly those changes.
"""

import sqlite3
from contextlib import closing
from itertools import cycle
from random import Random
from types import SimpleNamespace
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from casewright_core.approval.bundle import verify
from casewright_core.approval.plans import Approval
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Module, Term
from casewright_core.digests import digest
from casewright_core.refusal import Refusal
from casewright_wire.messages import approvals, cases, drafts
from tests.integration.bundles import bundle_of
from tests.integration.in_process import Services
from tests.integration.writing import FIXTURES
from tests.operations import random_operation

FILES = [
    "omg23-infusion-pump.xmi",
    "forge-warehouse-robot.xml",
    "acme-level-crossing.assurancecase",
]
EXPECTED_REFUSALS = {
    "invalid-operation",
    "invalid-request",
    "draft-conflict",
    "group-not-ready",
    "nothing-to-promote",
}
ABSENT = object()
seeds = st.integers(0, 2**32)


def patch_between(before, after):
    pairs = ((key, (before.get(key, ABSENT), after.get(key, ABSENT))) for key in before | after)
    return {key: (old, new) for key, (old, new) in pairs if old != new}


def patched(fields, patches):
    fields = dict(fields)
    for patch in patches:
        for key, (old, new) in patch.items():
            assert fields.pop(key, ABSENT) == old, f"{key} was replayed onto another meaning"
            if new is not ABSENT:
                fields[key] = new
    return fields


def sketch(fields):
    """Enough of an argument to draw operations from."""
    records = {}
    for (id, field), value in fields.items():
        records.setdefault(id, {})[field] = value
    kinds = {"role": [], "kind": [], "parent": [], "text": []}
    for record in records.values():
        kinds[next(kind for kind in kinds if kind in record)].append(record)
    return Argument.of(
        "",
        "omg23",
        [Element(e["id"], e["role"], e["module"]) for e in kinds["role"]],
        [Link(k["id"], k["kind"], k["parent"], k["child"]) for k in kinds["kind"]],
        [Module(module["id"]) for module in kinds["parent"]],
        [Term(term["id"], "") for term in kinds["text"]],
    )


class Lifecycle(RuleBasedStateMachine):
    def __init__(self, services, succeeded):
        super().__init__()
        self.services, self.succeeded = services, succeeded
        self.ways_back = cycle([1, 0, 2])

    @initialize(file=st.sampled_from(FILES))
    def import_a_file(self, file):
        self.case = self.services.import_case(FIXTURES / file)
        self.versions = [SimpleNamespace(fields=self.case.fields("accepted"), groups=set())]
        self.versions[0].content = (FIXTURES / file).read_bytes()
        # (group, patch) in the order staged, of every group whatever its state.
        self.batches, self.states, self.revision = [], {}, 0
        # By group: its promotion, which a version holds. A group that is restored starts anew.
        self.promotions = {}
        self.issued = {id for id, _ in self.versions[0].fields}

    def groups(self, *states):
        return [id for id, state in self.states.items() if state in states]

    def working(self):
        active = self.groups("building", "ready")
        return patched(self.versions[-1].fields, (p for g, p in self.batches if g in active))

    def end_of_draft(self):
        """It moves unless what is restored goes back to its old place."""
        with closing(sqlite3.connect(self.services.data / "casewright.db")) as db:
            return db.execute("SELECT max(position) FROM batches").fetchone()

    def attempt(self, name, call):
        """The answer, or None. After a refusal the invariants show that nothing changed."""
        try:
            answer = call()
        except Refusal as refusal:
            if refusal.code not in EXPECTED_REFUSALS:
                raise
            return None
        if getattr(answer, "passed", True):
            self.revision += 1
            assert answer.working_revision == self.revision
            self.succeeded.add(name)
            return answer
        assert [diagnostic.code for diagnostic in answer.diagnostics] == ["draft-conflict"]
        return None

    def revise(self, kind, **fields):
        fields["expected_working_revision"] = self.revision
        return self.attempt(kind.__name__, lambda: self.case.call(kind, **fields))

    def operations(self, random, fields):
        return [random_operation(random, sketch(fields)) for _ in range(random.choice([1, 1, 2]))]

    def note(self, staged):
        if staged:
            new = set(filter(None, staged.ids))
            assert not new & self.issued
            self.issued |= new
            self.states[staged.group_id] = "building"
            patch = patch_between(self.working(), self.case.fields("working"))
            self.batches.append((staged.group_id, patch))

    def drop_last_batch(self, group):
        del self.batches[max(i for i, (g, _) in enumerate(self.batches) if g == group)]
        self.states[group] = "building"

    def accept(self, fields, promoted):
        self.promotions |= {group: (group, len(self.versions)) for group in promoted}
        groups = self.versions[-1].groups | {self.promotions[group] for group in promoted}
        content = self.case.export()
        self.versions.append(SimpleNamespace(fields=fields, groups=groups, content=content))

    @rule(seed=seeds)
    def stage_in_a_few_groups(self, seed):
        random = Random(seed)
        for _ in range(3):
            operations = self.operations(random, self.working())
            if group := random.choice([None, None, *self.groups("building", "ready")[-2:]]):
                self.note(
                    self.revise(drafts.StageOperations, group_id=group, operations=operations)
                )
            else:
                self.note(self.revise(drafts.BeginGroup, title="Any", operations=operations))

    @precondition(lambda self: self.groups("building", "ready"))
    @rule(seed=seeds)
    def take_back(self, seed):
        random = Random(seed)
        group, way = random.choice(self.groups("building", "ready")), next(self.ways_back)
        if way == 0 and self.revise(drafts.UnstageOperations, group_id=group):
            self.drop_last_batch(group)
        elif way == 1 and (undone := self.revise(drafts.UndoLastBatch)):
            self.drop_last_batch(undone.group_id)
        elif way == 2:
            operations = self.operations(random, self.versions[-1].fields)
            if staged := self.revise(drafts.ReplaceGroup, group_id=group, operations=operations):
                self.batches = [(g, patch) for g, patch in self.batches if g != group]
                self.note(staged)

    @precondition(lambda self: self.groups("building", "ready"))
    @rule(seed=seeds, with_dependents=st.booleans())
    def reject(self, seed, with_dependents):
        random = Random(seed)
        group = random.choice(self.groups("building", "ready"))
        if random.random() < 0.15:
            self.revise(drafts.DiscardDraft)
            rejected = self.groups("building", "ready", "needs_attention")
        else:
            done = self.revise(drafts.RejectGroup, group_id=group, with_dependents=with_dependents)
            assert done or not with_dependents
            rejected = [each.id for each in done.groups if each.state == "rejected"] if done else []
            assert with_dependents or rejected in ([], [group])
        self.states |= dict.fromkeys(rejected, "rejected")

    @precondition(lambda self: self.groups("rejected", "needs_attention"))
    @rule(seed=seeds, together=st.booleans())
    def restore(self, seed, together):
        group = Random(seed).choice(self.groups("rejected", "needs_attention"))
        end = self.end_of_draft()
        if done := self.revise(drafts.RestoreGroup, group_id=group, with_dependencies=together):
            back = [each.id for each in done.groups]
            if self.end_of_draft() != end:
                self.batches.sort(key=lambda batch: batch[0] in back)
            self.states |= dict.fromkeys(back, "building")
            self.promotions |= dict.fromkeys(back)

    @precondition(lambda self: self.groups("building", "ready"))
    @rule(seed=seeds)
    def promote_some(self, seed):
        random = Random(seed)
        for group in self.groups("building"):
            if random.random() < 0.9:
                self.revise(drafts.SubmitGroup, group_id=group)
                self.states[group] = "ready"
        working = self.working()
        if plan := self.apply("promote", groups=[random.choice(self.groups("building", "ready"))]):
            assert set(plan.groups) <= set(self.groups("ready"))
            latest, patches = self.versions[-1], (p for g, p in self.batches if g in plan.groups)
            self.accept(patched(latest.fields, patches), plan.groups)
            self.states |= dict.fromkeys(plan.groups, "promoted")
            assert self.working() == working

    def apply(self, name, **selection):
        plans = []

        def plan_and_apply():
            plans.append(self.case.plan(**selection))
            assert self.case.export() == self.versions[-1].content
            return self.case.apply(plans[0])

        if self.attempt(name, plan_and_apply):
            assert digest(self.case.export()) == plans[0].result_digest
            return plans[0]
        return None

    @precondition(lambda self: len(self.versions) > 1)
    @rule(seed=seeds)
    def revert(self, seed):
        number = Random(seed).randrange(1, len(self.versions))
        if self.apply("revert", revert_to=number):
            target = self.versions[number - 1]
            self.versions.append(target)
            self.states |= dict.fromkeys(self.groups("promoted"), "needs_attention")
            held = (group for group, each in self.promotions.items() if each in target.groups)
            self.states |= dict.fromkeys(held, "promoted")

    @rule(seed=seeds)
    def edit_accepted(self, seed):
        latest = self.versions[-1]
        edit = approvals.DirectEdit(
            operations=self.operations(Random(seed), latest.fields),
            granted_approvals=list(get_args(Approval)),
            expected_working_revision=self.revision,
        )
        if result := self.attempt(
            "edit", lambda: self.case.call(approvals.EditAccepted, edit=edit)
        ):
            [group] = self.case.call(approvals.ListHistory, limit=1000).items[-1].groups
            self.accept(self.case.fields("accepted"), [group.id])
            assert digest(self.versions[-1].content) == result.receipt.result_digest
            self.batches.append((group.id, patch_between(latest.fields, self.versions[-1].fields)))
            self.states[group.id] = "promoted"

    @rule()
    def lose_every_snapshot(self):
        self.services.forget_snapshots()

    @invariant()
    def the_case_is_as_the_model_says(self):
        case = self.case.call(cases.GetCase)
        assert (case.working_revision, case.accepted_version) == (self.revision, len(self.versions))
        assert self.case.export() == self.versions[-1].content
        assert self.case.fields("accepted") == self.versions[-1].fields
        assert self.case.fields("working") == self.working()
        groups = self.case.call(drafts.GetDraft, closed=True).groups
        assert {group.id: group.state for group in groups} == self.states

    def teardown(self):
        if hasattr(self, "case"):
            bundle = bundle_of(self.case)
            assert verify(bundle, None).versions == self.case.call(cases.GetCase).accepted_version


@pytest.mark.timeout(900)
def test_the_lifecycle_agrees_with_the_model(tmp_path):
    succeeded = set()
    with Services(tmp_path) as services:
        run_state_machine_as_test(
            lambda: Lifecycle(services, succeeded),
            settings=settings(
                max_examples=15,
                stateful_step_count=30,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            ),
        )
    assert succeeded == {
        *("BeginGroup", "StageOperations", "ReplaceGroup", "UnstageOperations", "UndoLastBatch"),
        *("SubmitGroup", "RejectGroup", "RestoreGroup", "DiscardDraft"),
        *("promote", "revert", "edit"),
    }
