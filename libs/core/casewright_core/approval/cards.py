"""What promoting one group would do, as its reviewer is shown it."""

from pydantic import BaseModel, Field

from casewright_core.anchor import Anchor
from casewright_core.checks.finding import Finding
from casewright_core.digests import digest_json
from casewright_core.limits import MAX_PAGE
from casewright_core.patterns.repeats import Folded, NewRows, Repeat
from casewright_core.queries.changes import changes_in
from casewright_core.queries.lens import Lens
from casewright_core.queries.views import Change, Mark, OrderView, RecordView
from casewright_core.snapshot import Snapshot
from casewright_core.status.circumstances import Circumstances
from casewright_core.status.lifting import lifted_doubts
from casewright_core.status.moves import changed_elements, status_change
from casewright_core.status.values import LiftedDoubt, StatusChange

_MOST_STATUSES = 50


class GroupChange(Change):
    own: bool = Field(description="False if it comes only from a group that this one needs.")
    changed_further_by: list[str] = Field(
        description="The groups that would stay in the draft, and make something else of it there."
    )


class Effect(BaseModel):
    """Of promoting a group now, with those that it needs and no others."""

    needs: list[str]
    # Its own first: at most 1,000 of `change_count`.
    changes: list[GroupChange]
    change_count: int
    # What is told once in place of many changes. They count, and are not among `changes`.
    repeats: list[Repeat] = []
    new_rows: list[NewRows] = []
    folded_count: int = 0
    # Of all those.
    digest: str
    findings: list[Finding]
    status_changes: list[StatusChange]
    status_change_count: int
    lifted_doubts: list[LiftedDoubt]


def effect_of(working: Snapshot, group: str, circumstances: Circumstances) -> Effect:
    result = working.promoting(group)
    delta, chosen = result.delta, result.ledger.lengths
    # What another group changes further is for the reviewer to see, so it is never folded.
    own = (id for id in delta.ids if working.ledger.touched.get(id) == (group,))
    folded = Folded(delta.of(own))
    unfolded = changes_in(
        delta.of(id for id in delta.ids if id not in folded.ids), result.ledger.touched
    )
    changes = [_shown(each, group, result, working) for each in unfolded]
    seen: list[object] = (
        [Anchor.to([result.argument.record(id) for id in sorted(folded.ids)]).digest]
        if folded.ids
        else []
    )
    listed = sorted(changes, key=lambda change: not change.own)[:MAX_PAGE]
    old, new = (
        Lens(result, view, None, (), circumstances).summary() for view in ("accepted", "working")
    )
    moved = changed_elements(old, new)
    return Effect(
        needs=sorted(id for id in chosen if id != group),
        changes=listed,
        change_count=len(changes) + len(folded.ids),
        repeats=folded.repeats,
        new_rows=folded.rows,
        folded_count=len(folded.ids),
        digest=digest_json([*([each.id, _values(each.after)] for each in listed), *seen]),
        findings=result.new_findings(from_draft=True)[:MAX_PAGE],
        status_changes=[status_change(old, new, id) for id in moved[:_MOST_STATUSES]],
        status_change_count=len(moved),
        lifted_doubts=lifted_doubts(old, new, delta, is_revert=False),
    )


def _shown(change: Change, group: str, result: Snapshot, working: Snapshot) -> GroupChange:
    id, then, now = change.id, result.argument, working.argument
    if isinstance(change.after, OrderView):
        links = [link.id for link in then.links_below(id, change.after.kind)]
        is_same = [each for each in now.below.get(id, ()) if each in links] == links
    else:
        links, is_same = [id], then.record(id) == now.record(id)
    writers = dict.fromkeys(g for each in links for g in working.ledger.touched.get(each, ()))
    others = [] if is_same else [each for each in writers if each not in result.ledger.lengths]
    return GroupChange(**dict(change), own=group in writers, changed_further_by=others)


def changed_since(seen: list[GroupChange], now: list[GroupChange]) -> list[Change]:
    """From what the group would have made of each record to what it would make of it now."""
    old, new = ({(c.kind, c.id): c for c in changes} for changes in (seen, now))
    found = []
    for key, change in (old | new).items():
        if key not in new and not change.own:
            # It came along with another group, which has been promoted or has its own card.
            continue
        before = old[key].after if key in old else change.before
        after = change.after if key in new else change.before
        if _values(before) != _values(after):
            mark: Mark = "changed" if before and after else "added" if after else "removed"
            summary = change.summary if key in new else f"No longer: {change.summary}"
            told = {"id": change.id, "kind": change.kind, "change": mark, "summary": summary}
            found.append(Change.model_validate(told | {"before": before, "after": after}))
    return found


def _values(view: RecordView | OrderView | None) -> object:
    return view and view.model_dump(mode="json", exclude={"groups"})
