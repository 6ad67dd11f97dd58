"""Judging evidence files, and applying batches that ask about them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from casewright_core.drafts.interpreter import AppliedBatch
from casewright_core.drafts.steps import Batch
from casewright_core.evidence import judging
from casewright_core.evidence.files import Tests
from casewright_core.evidence.inquiries import Replies
from casewright_core.evidence.junit import read_junit, worst_first
from casewright_core.evidence.outcome import Outcome, Unreadable
from casewright_core.limits import MAX_PAGE
from casewright_core.queries.views import EvidenceView
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from casewright_materializer.bulk import in_bulk
from casewright_materializer.library import Library
from casewright_wire.messages import evidence as messages
from casewright_wire.messages.snapshots import SnapshotAddress


def rebase_asking(
    snapshot: Snapshot,
    address: SnapshotAddress,
    batches: Sequence[Batch],
    counters: Mapping[str, int],
) -> tuple[Snapshot, list[AppliedBatch]]:
    """Applies batches, unless they ask about files and the owner has not replied to that yet."""
    assert address.now
    replies = Replies(address.now, dict(address.replies))
    result = snapshot.rebase(batches, counters, replies=replies)
    if asked := [inquiry.model_dump() for inquiry in dict.fromkeys(replies.unanswered)]:
        detail = "The batch changes one evidence record too many times."
        raise Refusal("too-large", detail, missing="replies", inquiries=asked)
    return result


async def find_naming(library: Library, request: messages.FindNaming) -> messages.Naming:
    working, digest = await library.working(request.address), request.digest

    def find() -> messages.Naming:
        accepted = (each.evidence for each in working.accepted.argument.elements.values())
        return messages.Naming(
            is_accepted=digest == working.accepted.argument.front_matter.logo
            or any(record and digest in (record.digest, record.tests) for record in accepted),
            working={
                id: EvidenceView(**asdict(each.evidence))
                for id, each in working.argument.elements.items()
                if each.evidence and each.evidence.digest == digest
            },
        )

    return await in_bulk(find)


async def judge_files(library: Library, request: messages.JudgeFiles) -> Outcome:
    return await library.workers.run(sum(file.size for file in request.files), _judge, request)


def _judge(request: messages.JudgeFiles) -> Outcome:
    return judging.judge(request.criterion, [(f.name, f.content()) for f in request.files])


async def read_tests(library: Library, request: messages.ReadTests) -> Tests:
    return await library.workers.run(request.file.size, _tests, request)


def _tests(request: messages.ReadTests) -> Tests:
    try:
        report = read_junit(request.file.content())
    except Unreadable as fault:
        return Tests(counts={}, cases=[], doubts=[str(fault)])
    return Tests(
        counts=Counter(case.result for case in report.cases),
        cases=worst_first(report.cases)[:MAX_PAGE],
        doubts=report.doubts[:MAX_PAGE],
    )
