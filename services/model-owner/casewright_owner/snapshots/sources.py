"""Sending a request to the materializer, with whatever it turns out to lack."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from sqlalchemy import Connection

from casewright_core.drafts.steps import Batch
from casewright_core.evidence.inquiries import Inquiry
from casewright_core.refusal import Refusal
from casewright_owner.cases import versions
from casewright_owner.cases.documents import StoredDocument
from casewright_owner.drafts import groups
from casewright_owner.evidence.judging import Judge
from casewright_owner.impact import store as impact
from casewright_owner.kernel import cases
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.owner import Owner
from casewright_owner.snapshots.rereading import reread_draft
from casewright_wire.bus import R
from casewright_wire.messages.files import Document
from casewright_wire.messages.snapshots import OnSnapshot, OnTwoSnapshots, SnapshotAddress

# A step asks about the record as the steps before it left it, so each reply may bring a question.
_MOST_ROUNDS = 20

FindDocument = Callable[[Connection], Document | StoredDocument]


@dataclass(frozen=True)
class SnapshotSource:
    """A snapshot's address, and how to read from the database what would rebuild it."""

    owner: Owner
    address: SnapshotAddress
    document: FindDocument
    batches: Callable[[Connection], list[Batch]]
    uncleared: Callable[[Connection], dict[str, str]]
    # A case whose stored draft must be read again before it is used.
    unread: CaseRow | None = None

    @classmethod
    def of(cls, owner: Owner, case: CaseRow) -> Self:
        return replace(cls.of_accepted(owner, case), unread=case if case.needs_rereading else None)

    @classmethod
    def of_accepted(cls, owner: Owner, case: CaseRow) -> Self:
        """For work in which the stored draft has no part."""

        def batches(db: Connection) -> list[Batch]:
            cases.ensure_unchanged(db, case)
            return [stored.batch for stored in groups.active_batches(db, case.id)]

        address = SnapshotAddress(
            case_id=case.id,
            next_revision=case.revision + 1,
            accepted_key=case.accepted_key,
            working_key=case.working_key,
            suspicion_key=case.suspicion_key,
        )
        return cls(
            owner,
            address,
            document=lambda db: versions.document(db, case),
            batches=batches,
            uncleared=lambda db: impact.uncleared(db, case.id, case.suspicion_key),
        )

    def with_draft(self, key: str, keep: Callable[[Batch], bool] | None = None) -> Self:
        """With those of its batches that are kept. By default, none."""

        def batches(db: Connection) -> list[Batch]:
            return list(filter(keep, self.batches(db))) if keep else []

        return replace(self._with_keys(working_key=key), batches=batches)

    def with_accepted(self, key: str, document: FindDocument) -> Self:
        other = self.with_draft(key)._with_keys(accepted_key=key, is_current=False)
        return replace(other, document=document)

    def with_uncleared(self, key: str, uncleared: Callable[[Connection], dict[str, str]]) -> Self:
        return replace(self._with_keys(suspicion_key=key), uncleared=uncleared)

    async def send(self, request: OnSnapshot[R], successor: Self | None = None) -> R:
        """Sends more each time that the materializer says what it is missing."""
        if self.unread:
            await reread_draft(
                self.owner, self.unread, self.of_accepted(self.owner, self.unread).send
            )
            raise Raced
        read = self.owner.database.read
        address = request.address = self.address.model_copy(update={"now": self.owner.clock()})
        onto, judge, rounds = None, Judge(self.owner, address.case_id), _MOST_ROUNDS
        if successor and isinstance(request, OnTwoSnapshots):
            onto = request.onto = successor.address.model_copy()
        while True:
            try:
                return await self.owner.bus.call(request)
            except Refusal as refusal:
                missing = refusal.facts.get("missing")
                if missing == "accepted" and address.document is None:
                    address.document = await self._document()
                elif missing == "successor" and successor and onto and onto.document is None:
                    onto.document = await successor._document()
                elif missing == "working" and address.batches is None:
                    address.batches = await read(self.batches)
                elif missing == "uncleared" and address.uncleared is None:
                    address.uncleared = await read(self.uncleared)
                elif missing == "replies" and (rounds := rounds - 1):
                    asked = (Inquiry(**each) for each in refusal.facts["inquiries"])
                    address.replies = [*address.replies, *await judge.replies(asked)]
                else:
                    raise

    async def _document(self) -> Document:
        found = await self.owner.database.read(self.document)
        return found if isinstance(found, Document) else await found.load(self.owner)

    def _with_keys(self, **keys: str | bool) -> Self:
        return replace(self, address=self.address.model_copy(update=keys))
