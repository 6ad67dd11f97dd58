"""Applies operations to an argument. Staging, replay, direct edits and promotion all use `run`.

An operation is applied more than once. The first time is when it is staged. It is replayed whenever
what lies before it changes: a group is rejected, another is promoted, or accepted is edited. It
must then mean what its author meant, or be refused.

So an operation works through an `Attempt`, which writes down each value that it relied on, such as
the text that it replaced, and each choice that it made, such as a new id. The operation and those
notes are stored together as a `Step`. On replay the same code runs again. Each choice is taken from
the notes, and each value is compared with them. If one has changed, the step is refused, and the
conflict names the value that was expected and the one that was found.

The same notes give the dependencies between groups. The `Ledger` knows which group last wrote each
value, and a group depends on the writers of all that its steps relied on.

Nothing here changes its arguments, so a batch that fails half way leaves no trace.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import Counters
from casewright_core.drafts.attempt import Attempt, Diverged, Invalid
from casewright_core.drafts.journal import Entry, subject_of
from casewright_core.drafts.ledger import Ledger
from casewright_core.drafts.ledger_update import Recall, evidence_links, ledger_writes, reads_of
from casewright_core.drafts.operations import Operation
from casewright_core.drafts.steps import Batch, Conflict, Replay, Step, Touch
from casewright_core.drafts.touches import touches
from casewright_core.evidence.inquiries import Replies
from casewright_core.refusal import Refusal
from casewright_core.sacm.writer import Unstorable


class Broken(Exception):
    """A step that was staged before no longer fits. `conflict.index` counts within the batch."""

    def __init__(self, conflict: Conflict) -> None:
        super().__init__(conflict.subject)
        self.conflict = conflict


@dataclass(frozen=True, slots=True)
class AppliedBatch:
    # The batch as it is to be stored: references resolved, ids pinned, facts recorded.
    batch: Batch
    delta: Delta
    ledger: Ledger
    counters: Counters
    # The ids of what was created, by $ref.
    created: dict[str, str]
    touches: list[Touch]


def run(
    argument: Argument,
    ledger: Ledger,
    batch: Batch,
    counters: Mapping[str, int],
    mode: Replay = "exact",
    replies: Replies | None = None,
) -> AppliedBatch:
    """Applies a batch. A new step that fails raises Refusal; a replayed one raises Broken."""
    start, issued, place = argument, dict(counters), ledger.journal.end
    steps: list[Step] = []
    created: dict[str, str] = {}
    touched: list[Touch] = []
    ids: dict[str, None] = {}
    for index, step in enumerate(batch.steps):
        applied = apply_step(
            argument, ledger.value, batch.group, place, step, issued, mode, index, created, replies
        )
        ledger = ledger.with_entry(applied.entry)
        steps.append(applied.entry.step)
        touched += touches(index, applied.delta, applied.moved)
        ids.update(dict.fromkeys(applied.delta.ids))
        argument = applied.delta.after
    delta = Delta(start, argument, tuple(ids))
    return AppliedBatch(
        Batch(group=batch.group, steps=steps), delta, ledger, issued, created, touched
    )


class AppliedStep(NamedTuple):
    entry: Entry
    delta: Delta
    moved: dict[str, str]


def apply_step(
    argument: Argument,
    recall: Recall,
    group: str,
    batch: int,
    step: Step,
    issued: Counters,
    mode: Replay,
    index: int = 0,
    created: dict[str, str] | None = None,
    replies: Replies | None = None,
) -> AppliedStep:
    """Adds to `issued` and `created` whatever ids and $refs the step takes."""
    attempt = Attempt(argument, step, issued, mode, replies)
    created = {} if created is None else created
    try:
        operation = step.operation if attempt.replaying else _resolve(step.operation, created)
        made = operation.apply(attempt)
        if not attempt.replaying and (taken := attempt.refs.keys() & {*created, _ref(operation)}):
            raise Invalid(f"{min(taken)} was already made by an earlier operation")
    except Diverged as fault:
        broken = _broken(group, step, index, fault.key, fault.expected, fault.actual)
        writers = recall("writers", fault.key) or recall("involved", subject_of(fault.key)) or ()
        broken.conflict.changed_by = next((id for id in reversed(writers) if id != group), None)
        raise broken from None
    except Invalid as fault:
        raise failure(group, step, index, str(fault)) from None
    created |= attempt.refs
    if made and (ref := _ref(operation)):
        created[ref] = made
    delta = attempt.edit.delta()
    applied = Step.model_construct(
        operation=operation,
        pins=attempt.pins,
        facts=attempt.facts,
        context=attempt.context if step.facts is None else step.context,
        tolerated=attempt.tolerated,
        linkings=evidence_links(recall, group, delta) | step.linkings,
        author=step.author,
    )
    writes = *attempt.edit.writes, *ledger_writes(recall, group, applied, attempt, delta)
    entry = Entry(group, batch, applied, reads_of(attempt, delta), writes)
    return AppliedStep(entry, delta, attempt.moved)


def replay(argument: Argument, batches: Iterable[Batch]) -> Delta:
    """What batches that were applied to this very argument before do to it."""
    after, ledger, ids = argument, Ledger(), dict[str, None]()
    for batch in batches:
        applied = run(after, ledger, batch, {})
        after, ledger = applied.delta.after, applied.ledger
        ids.update(dict.fromkeys(applied.delta.ids))
    return Delta(argument, after, tuple(ids))


def failure(group: str, step: Step, index: int, cause: str) -> Refusal | Broken:
    if step.facts is not None:
        return _broken(group, step, index, "operation", "applies", cause)
    detail = f"Operation {index} ({step.operation.type}): {cause.rstrip('.')}."
    return Refusal("invalid-operation", detail, index=index)


def unsaveable(argument: Argument, fault: Unstorable) -> str:
    return f"{argument.label(fault.subject)} could not be saved: {fault.cause}"


def _broken(
    group: str, step: Step, index: int, key: str, expected: str | None, actual: str | None
) -> Broken:
    return Broken(
        Conflict(
            group_id=group,
            index=index,
            operation=step.operation.type,
            subject=key.replace(" ", " of ", 1),
            expected=expected,
            actual=actual,
        )
    )


def _ref(operation: Operation) -> str | None:
    ref: str | None = getattr(operation, "ref", None)
    return ref and "$" + ref.removeprefix("$")


def _resolve(operation: Operation, created: dict[str, str]) -> Operation:
    if (ref := _ref(operation)) in created:
        raise Invalid(f"{ref} was already made by an earlier operation")
    resolved = {}
    for field, value in operation.named_ids().items():
        if value.startswith("$"):
            if value not in created:
                raise Invalid(f"no earlier operation of this batch has the ref {value[:80]!r}")
            resolved[field] = created[value]
    return operation.model_copy(update=resolved) if resolved else operation
