"""All that the gate signs for in a submission package, and the parts that are made for it."""

import asyncio
import hashlib
from functools import partial

from casewright_core.approval import package as layout
from casewright_core.approval.package import Extent, Package, withheld_files
from casewright_core.digests import digest, spelled
from casewright_core.evidence.files import EvidenceFile
from casewright_core.refusal import Refusal
from casewright_core.report.dossier import Enclosures
from casewright_owner.cases.trail import log_part, trail_of
from casewright_owner.kernel import audit_log, files
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.reports.printing import Subject, printed
from casewright_wire.messages import bundles, commits
from casewright_wire.messages.files import Compressed

# What a zip adds for each file, roughly.
_OVERHEAD = 250


@handles(bundles.DescribePackage)
async def describe_package(work: Work, call: bundles.DescribePackage) -> bundles.PackageContents:
    subject = await Subject.of(work, call)
    case, version = subject.moment.case, subject.moment.version
    with_file = {id for each in subject.exhibits for id in each.elements}
    return bundles.PackageContents(
        version=version,
        files=subject.exhibits,
        without_file=[id for id in subject.named.solutions if id not in with_file],
        earlier_versions=version - 1,
        later_versions=case.accepted_version - version,
        log_entries=await work.read(lambda db, _: audit_log.length(db, case.id)),
    )


@handles(commits.PreparePackage)
async def prepare_package(work: Work, call: commits.PreparePackage) -> commits.PreparedPackage:
    owner, asked, subject = work.owner, call.asked, await Subject.of(work, call.asked)
    moment, words = (
        subject.moment,
        {each.strip() for each in (asked.withhold or "").split(",")} - {""},
    )
    extent = Extent(version=moment.version, with_history="history" not in words)
    if asked.baseline and not extent.with_history:
        detail = "A comparison with a baseline shows the text of an earlier version."
        raise Refusal(
            "invalid-request", detail, "Leave out `baseline`, or do not withhold `history`."
        )
    withheld = withheld_files(words - {"history"}, subject.exhibits)
    named = {path: file for each in subject.exhibits for path, file in each.files().items()}
    evidence = {path: file for path, file in named.items() if file.digest not in withheld}
    await _require_held(owner, list(evidence.values()))
    enclosures = Enclosures(withheld=withheld, with_history=extent.with_history)
    report = await printed(owner, subject, asked, ["html", "pdf"], enclosures)

    # After the report, so that the log holds all that the report tells of.
    trail, documents = await work.read(trail_of)
    package = Package(
        case_name=trail.name,
        version=moment.version,
        baseline=moment.baseline.name if moment.baseline else None,
        files={path: file.digest for path, file in evidence.items()},
        withheld={path: file.digest for path, file in named.items() if path not in evidence},
    )
    made = {
        path: await asyncio.to_thread(Compressed.of, report[format])
        for path, format in ((layout.PAGE, "html"), (layout.REPORT, "pdf"))
    }
    size = sum(file.size for file in evidence.values()) + await _add_log(
        owner, call.case_id, trail, extent, package
    )
    for number, document in enumerate(documents, 1):
        listing = package.files if extent.holds(number) else package.withheld
        listing[f"{layout.TRAIL}versions/{number}.xml"] = document.digest
        listing[f"{layout.TRAIL}versions/{number}.ids.json"] = document.id_map_digest
        if extent.holds(number):
            file, id_map = await document.parts(owner)
            size += len(file.packed) + len(id_map.packed)
            made |= (
                {layout.CASE_FILE: Compressed(packed=file.packed)}
                if number == moment.version
                else {}
            )
    package.files |= {path: await asyncio.to_thread(each.digest) for path, each in made.items()}
    size += sum(len(each.packed) for each in made.values()) + _OVERHEAD * len(package.files)
    name = f"{trail.name} package v{moment.version}.zip"
    parts = bundles.PackageParts(
        name=name, extent=extent, made=made, evidence=evidence, expected_bytes=size
    )
    return commits.PreparedPackage(trail=trail, package=package, parts=parts)


async def _add_log(
    owner: Owner, case_id: str, trail: commits.Trail, extent: Extent, package: Package
) -> int:
    """Lists the log and the receipts as they will be sent. Returns their size, packed."""
    hashed, size = hashlib.sha256(), 0
    for first, last in bundles.log_spans(trail.entries):
        part = await owner.database.read(
            partial(log_part, case_id=case_id, first=first, last=last, extent=extent)
        )
        for piece in part.lines.pieces():
            hashed.update(piece)
        size += len(part.lines.packed) + sum(map(len, part.receipts.values()))
        package.files |= {layout.TRAIL + path: digest(each) for path, each in part.receipts.items()}
    package.files[f"{layout.TRAIL}log.jsonl"] = spelled(hashed.hexdigest())
    return size


async def _require_held(owner: Owner, evidence: list[EvidenceFile]) -> None:
    """Once a download has begun it can only be cut off, with no word of why."""
    for file in evidence:
        await files.read_piece(owner, file.digest, 0, f"The file {file.name}")
