"""Reading a group's card, and marking it as seen."""

from sqlalchemy import Connection

from casewright_core.approval.cards import Effect, changed_since
from casewright_core.drafts.groups import ACTIVE, STATES_IN_WORDS
from casewright_core.queries.views import Change
from casewright_core.refusal import Refusal
from casewright_core.status.renewals import with_renewals
from casewright_owner.cards import store
from casewright_owner.cards.store import Seen
from casewright_owner.drafts.authorship import find_group
from casewright_owner.evidence import former
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.bus import Done
from casewright_wire.messages.cards import Card, GetCard, MarkCardSeen, TakeEffect


async def _effect(work: Work, group_id: str) -> tuple[Admitted, Effect]:
    by, group = await work.read(lambda db, by: (by, find_group(db, by, group_id)))
    if group.state not in ACTIVE:
        detail = (
            f"The group “{group.title}” is {STATES_IN_WORDS[group.state]}, and not in the draft."
        )
        raise Refusal("invalid-request", detail, "Read its operations instead.", state=group.state)
    asked = TakeEffect(group_id=group_id, now=work.owner.clock())
    return by, await SnapshotSource.of(work.owner, by.case).send(asked)


@handles(GetCard)
async def get_card(work: Work, call: GetCard) -> Card:
    by, effect = await _effect(work, call.group_id)

    def load(db: Connection) -> Card:
        seen, changes = (
            store.seen(db, call.group_id, by.caller.username),
            list[Change](effect.changes),
        )
        given_up = former.recall(db, by.case.id, changes)
        effect.lifted_doubts = with_renewals(effect.lifted_doubts, changes, given_up)
        return Card(
            **dict(effect),
            group_id=call.group_id,
            working_revision=by.case.revision,
            accepted_version=by.case.accepted_version,
            seen_at=seen.at if seen else None,
            changed_since_seen=changed_since(seen.changes, effect.changes) if seen else [],
        )

    return await work.owner.database.read(load)


@handles(MarkCardSeen)
async def mark_card_seen(work: Work, call: MarkCardSeen) -> Done:
    by, effect = await _effect(work, call.group_id)
    if effect.digest != call.digest:
        detail = "The group has changed since it was read."
        raise Refusal("stale-revision", detail, current_working_revision=by.case.revision)

    def decide(change: CaseChange, by: Admitted) -> Done:
        store.keep(
            change.db, call.group_id, by.caller.username, Seen(change.now, [*effect.changes])
        )
        return Done()

    return await work.commit(decide, guarded=False)
