"""Judging the files that a case has, so that no caller's word is taken for them."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection

from casewright_core.digests import digest as digest_of
from casewright_core.evidence.expected_tests import LIST_NAME, read_tests, write_tests
from casewright_core.evidence.files import EvidenceFile
from casewright_core.evidence.inquiries import Inquiry, Reply
from casewright_core.evidence.judging import Candidate, to_read
from casewright_core.evidence.outcome import Outcome, first_few
from casewright_core.evidence.results import result_of
from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.queries.views import Change, EvidenceView
from casewright_core.refusal import Refusal
from casewright_owner.evidence import store
from casewright_owner.kernel import files
from casewright_owner.kernel.owner import Owner
from casewright_wire.messages.evidence import JudgeFiles
from casewright_wire.messages.files import Compressed, Upload

_WORST_FIRST = ("failed", "unknown", "passed")


class Judge:
    """For one call. Many records may name one file, which is judged once for each criterion."""

    def __init__(self, owner: Owner, case_id: str) -> None:
        self._owner, self._case_id = owner, case_id
        self._held = dict[str, EvidenceFile]()
        self._outcomes = dict[tuple[str, str], Outcome | None]()

    async def replies(self, inquiries: Iterable[Inquiry]) -> list[tuple[Inquiry, Reply]]:
        asked = list(inquiries)
        await self._look_up(
            d for each in asked for d in (each.digest, each.expected, each.reported)
        )
        return [(each, await self._reply(each)) for each in asked]

    async def misjudged(self, records: Mapping[str, EvidenceView]) -> dict[str, Outcome]:
        """Of the records that do not say what their files do."""
        await self._look_up(record.digest for record in records.values())
        found = {}
        for id, record in records.items():
            outcome = await self._outcome(record.digest, record.criterion)
            if outcome and outcome.result != result_of(record.record()):
                found[id] = outcome
        return found

    async def require_true_results(self, changes: Iterable[Change]) -> None:
        """A record may come from a revised file, or have been staged before its file was sent."""
        records, labels = dict[str, EvidenceView](), dict[str, str]()
        for change in changes:
            was, now = (getattr(side, "evidence", None) for side in (change.before, change.after))
            if now and _has_new_word(was, now):
                records[change.id] = now
                labels[change.id] = getattr(change.after, "name", "") or change.id
        for id, outcome in (await self.misjudged(records)).items():
            said = result_of(records[id].record()) or "passed"
            if _WORST_FIRST.index(outcome.result) < _WORST_FIRST.index(said):
                raise Refusal(
                    "invalid-request",
                    f"The record of {labels[id]} does not say that the result of its file is "
                    f"{outcome.result}: {outcome.summary}",
                    "Promote it together with the group that has the file's own result, or set "
                    "the digest again.",
                )

    async def _reply(self, inquiry: Inquiry) -> Reply:
        outcome = await self._outcome(inquiry.digest, inquiry.criterion)
        if outcome:
            ran = None if outcome.tests is None else set(outcome.tests)
            reply = Reply(outcome=outcome.model_copy(update={"tests": None}))
        else:
            ran, reply = await self._tests(inquiry.reported), Reply()
        if ran is None:
            return reply
        expected = await self._tests(inquiry.expected)
        if expected is not None:
            reply.expected = inquiry.expected
        if (outcome.result == "passed") if outcome else inquiry.is_said_to_pass:
            lost = sorted((expected or set()) - ran)
            reply.lost, reply.lost_names = len(lost), first_few(lost)
        elif inquiry.expected and expected is None:
            # The record keeps its list, so that the next pass is known not to be comparable.
            return reply
        else:
            # Until a report passes, a test that went missing meanwhile is still expected.
            ran |= expected or set()
        reply.tests = await self._keep_tests(ran) if ran else ""
        return reply

    async def _outcome(self, digest: str, criterion: str) -> Outcome | None:
        if digest in self._held and (digest, criterion) not in self._outcomes:
            self._outcomes[digest, criterion] = await self._judged(self._held[digest], criterion)
        return self._outcomes.get((digest, criterion))

    async def _judged(self, file: EvidenceFile, criterion: str) -> Outcome | None:
        candidates = [Candidate("", file.digest, file.size, file.kind)]
        if file.kind == "folder":
            members = await self._owner.database.read(
                lambda db: store.members_of(db, self._case_id, file.digest)
            )
            candidates = [Candidate(m.path, m.digest, m.size, m.kind) for m in members]
        chosen = to_read(criterion, candidates)
        if chosen is None or isinstance(chosen, Outcome):
            return chosen
        contents = [
            Upload(name=each.path, packed=(await self._read(each.digest)).packed)
            for each in chosen[1]
        ]
        return await self._owner.bus.call(JudgeFiles(criterion=chosen[0], files=contents))

    async def _tests(self, digest: str) -> set[str] | None:
        file = self._held.get(digest)
        if file is None or file.size > MAX_FILE_BYTES:
            return None
        return read_tests((await self._read(digest)).content())

    async def _keep_tests(self, names: set[str]) -> str:
        content = write_tests(names)
        file = EvidenceFile(
            digest=digest_of(content), name=LIST_NAME, size=len(content), kind="text"
        )

        def add(db: Connection) -> None:
            store.add(db, self._case_id, file, self._owner.now())

        if file.digest not in self._held:
            await files.keep(self._owner, {file.digest: Compressed.of(content)})
            await self._owner.database.write(add, self._case_id)
            self._held[file.digest] = file
        return file.digest

    async def _look_up(self, digests: Iterable[str]) -> None:
        if wanted := {digest for digest in digests if 0 < len(digest) < 100}:
            read = self._owner.database.read
            self._held |= await read(lambda db: store.held(db, self._case_id, wanted))

    async def _read(self, digest: str) -> Compressed:
        return await files.read(self._owner, digest, "An evidence file")


def _has_new_word(was: EvidenceView | None, now: EvidenceView) -> bool:
    """Whether it says anything of its file that the earlier record did not, other than bad news."""
    if was is None or (was.digest, was.criterion) != (now.digest, now.criterion):
        return True
    return was.result != now.result and now.result in ("", "passed")
