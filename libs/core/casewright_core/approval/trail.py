"""Checking the audit log of a bundle against its hashes, its versions and its receipts."""

import json
from collections import Counter

import rfc8785

from casewright_core.approval import audit_details as details
from casewright_core.approval.archive import Altered, Archive, parse
from casewright_core.approval.audit import AuditEntry, entry_hash
from casewright_core.approval.keys import KeyChain
from casewright_core.approval.package import TRAIL, Package, WithheldEntry
from casewright_core.approval.receipts import Receipt
from casewright_core.assessment.sign_offs import SignOff
from casewright_core.timestamps import written

Entry = AuditEntry | WithheldEntry


class Trail:
    """Raises Altered at the first difference."""

    def __init__(self, files: Archive, keys: KeyChain, package: Package | None) -> None:
        self._files, self._keys, self._package = files, keys, package
        self._folder = TRAIL if package else ""
        self.entries, self.head = 0, ""
        # By version.
        self.digests: dict[int, str | None] = {}
        self.assessed = Counter[str]()
        self.sign_offs: list[SignOff] = []
        self.remarks: list[str] = []
        self._latest: Entry | None = None
        self._key_place = 0
        self._unchecked: list[int] = []
        self._baselines: dict[str, tuple[int, str]] = {}
        self._nonconformities: dict[str, details.NonconformityNoted] = {}
        for line in files.lines(f"{self._folder}log.jsonl"):
            self.entries += 1
            self._follow(line, f"Log entry {self.entries}")
        if lost := self._unchecked:
            self.remarks.append(
                f"The receipts of versions {lost[0]} to {lost[-1]} were signed by a key that was "
                "lost before it was recorded, so their signatures were not checked."
            )

    def _follow(self, line: bytes, name: str) -> None:
        entry: Entry
        # No hash vouches for what is left of one, but a package's manifest covers the whole log.
        if self._package and line.endswith(b',"withheld":true}'):
            entry = parse(WithheldEntry, line, name)
        elif not _hashes_to(line, (entry := parse(AuditEntry, line, name)).hash):
            raise Altered(f"{name} does not match its hash.")
        if (entry.sequence, entry.previous_hash or "") != (self.entries, self.head):
            raise Altered(f"{name} does not follow the entry before it.")
        if entry.version is not None:
            self._check_version(entry, entry.version, name)
        elif isinstance(entry, AuditEntry) and not self._is_in_keeping(entry.details):
            raise Altered(f"{name} does not agree with the entries before it.")
        self.head = entry.hash

    def _is_in_keeping(self, told: details.Details) -> bool:
        if isinstance(told, details.BaselineNamed):
            self._baselines[told.baseline_id] = told.version, told.digest
            return self.digests.get(told.version) == told.digest
        if isinstance(told, details.VerdictsGiven):
            self.assessed["verdict"] += len(told.anchors)
            return self.digests.get(told.accepted_version) == told.digest
        if isinstance(told, details.NonconformityNoted):
            self._nonconformities[told.comment_id] = told
            self.assessed["nonconformity"] = len(self._nonconformities)
        if isinstance(told, details.SignedOff):
            self.sign_offs.append(told)
            stated, raised = told.statement, self._nonconformities.values()
            still_open = {each.comment_id for each in raised if each.is_open_in(stated.version)}
            is_named = self._baselines.get(stated.baseline_id) == (stated.version, stated.digest)
            return is_named and still_open == {e.comment_id for e in stated.open_nonconformities}
        return True

    def _check_version(self, entry: Entry, number: int, name: str) -> None:
        withheld = self._package.withheld if self._package else {}
        for suffix, expected in (("xml", entry.result_digest), ("ids.json", entry.id_map_digest)):
            path = f"{self._folder}versions/{number}.{suffix}"
            if (withheld.get(path) or self._files.digest(path)) != expected:
                raise Altered(f"{path} is not what was accepted as version {number}.")
        previous, self._latest, self.digests[number] = self._latest, entry, entry.result_digest
        if previous is None and number == 1:
            return
        path = f"{self._folder}receipts/{number}.json"
        receipt = parse(Receipt, self._files.take(path), path)
        self._check_signature(receipt, path)
        claims: dict[str, tuple[object, object]] = {
            "version": (number, receipt.version),
            "time": (entry.at, receipt.approved_at),
            "result": (entry.result_digest, receipt.result_digest),
        }
        if isinstance(entry, AuditEntry):
            claims |= _vouched_for(
                entry, previous, receipt, f"{name} does not hold the plan that {path} approves."
            )
        for what, (logged, signed) in claims.items():
            if logged != signed:
                raise Altered(f"{name} differs in its {what} from what {path} approves.")
        if previous and entry.at < previous.at:
            self.remarks.append(
                f"Version {number} is dated {written(entry.at)}, before version {previous.version} "
                f"({written(previous.at)}). Their order is proved, so the server's clock was wrong."
            )

    def _check_signature(self, receipt: Receipt, path: str) -> None:
        keys, place = self._keys, self._keys.place_of(receipt.key_id)
        if place is None and keys.entries[0].how == "replaced":
            self._unchecked.append(receipt.version)
            return
        key = None if place is None else keys.key(place)
        if place is None or key is None or not receipt.is_signed_by(key):
            raise Altered(f"{path} is not signed by the key {keys.entries[place or 0].id}.")
        if place < self._key_place:
            raise Altered(f"{path} is signed by a key that had been retired.")
        self._key_place = place


def _vouched_for(
    entry: AuditEntry, previous: Entry | None, receipt: Receipt, without_plan: str
) -> dict[str, tuple[object, object]]:
    """Each thing that the entry says, beside what its receipt and plan do."""
    plan = entry.plan
    if plan is None or previous is None or plan.digest() != receipt.plan_digest:
        raise Altered(without_plan)
    return {
        "receipt": (entry.receipt, receipt),
        "case": (entry.case_id, receipt.case_id),
        "approver": ((entry.approver, entry.actor), (receipt.approver, receipt.approver)),
        "plan": (entry.plan_digest, receipt.plan_digest),
        "result": ((entry.result_digest,) * 2, (plan.result_digest, receipt.result_digest)),
        "baseline": (
            (previous.version, previous.result_digest, entry.project_state_digest),
            (plan.accepted_version, plan.project_state_digest, plan.project_state_digest),
        ),
        "sources": (entry.sources, sorted({group.source for group in entry.groups})),
        "groups": ({group.id: group.digest() for group in entry.groups}, plan.group_digests),
    }


def _hashes_to(line: bytes, expected: str) -> bool:
    """Only the canonical spelling counts: a repeated key could show a reader something else."""
    try:
        entry = json.loads(line)
        return rfc8785.dumps(entry) == line and entry_hash(entry) == expected
    except ValueError:
        return False
