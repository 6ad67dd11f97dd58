"""A notice is one thing that happened in a case. Inboxes, mail and webhooks all tell of these."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self

from sqlalchemy import Column, Integer, RowMapping, Text

from casewright_core.digests import digest
from casewright_core.timestamps import written
from casewright_owner.kernel.tables import optional, required
from casewright_owner.kernel.transactions import CaseChange
from casewright_wire.messages.inbox import NoticeKind

_LONGEST_TEXT = 500
_THREAD = "comments?thread={subject}"
# Each kind's sentence, and the page that shows it.
_KINDS: dict[NoticeKind, tuple[str, str]] = {
    "group-ready": ("{who} submitted {groups} for review", "review"),
    "changes-requested": ("{who} asked for changes to {groups}", "review"),
    "group-rejected": ("{who} rejected {groups}", "review"),
    "group-promoted": ("{who} promoted {groups}", "history"),
    "group-reverted": ("{who} undid {groups} by a revert", "review"),
    "new-thread": ("{who} started a thread{on}", _THREAD),
    "reply": ("{who} replied in a thread{on}", _THREAD),
    "mention": ("{who} mentioned you in a thread{on}", _THREAD),
    "status-worse": ("{who} accepted a version that makes a status worse", "status"),
    "evidence-expiring": ("{evidence} will expire within 30 days", "evidence"),
    "sign-in-due": ("Sign in again, or your pipelines will stop", "settings"),
    "verdict-against": ("{who} did not accept {claim} as it stands", "assessment?claim={subject}"),
    "verdicts-lapsed": ("{verdicts} lapsed", "assessment?queue=lapsed"),
    "signed-off": ("{who} signed off {baseline}", "assessment/sign-offs"),
    "nonconformity-raised": ("{who} raised {finding}", _THREAD),
    "nonconformity-assigned": ("{who} assigned you {finding}", _THREAD),
    "nonconformity-answered": ("{who} answered {finding}", _THREAD),
    "nonconformity-overdue": ("The time is up for {finding}", _THREAD),
    "nonconformity-closed": ("{who} closed {finding}", _THREAD),
}
_EXPIRED = "{evidence} expired, which makes a status worse"


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    subject_id: str
    # Both are None when only time has passed.
    actor: str | None = None
    agent: str | None = None
    # These two are case text.
    title: str = ""
    note: str = ""
    count: int = 1

    @classmethod
    def of(cls, row: RowMapping) -> Self:
        return cls(**{field.name: row[field.name] for field in fields(cls)})

    def row(self, change: CaseChange) -> dict[str, Any]:
        texts = {"title": _shortened(self.title), "note": _shortened(self.note)}
        return asdict(self) | texts | {"case_id": change.case.id, "at": written(change.now)}

    def summary(self, *, case_text: bool = True) -> str:
        title, others = self.title if case_text else "", self.count - 1
        groups = f"{self.count} groups" if others else "a group"
        if title:
            groups = f"“{title}”" + (f" and {others} more" if others else "")
        sentence = _KINDS[self.kind][0]
        return (_EXPIRED if self.kind == "status-worse" and not self.actor else sentence).format(
            who=f"{self.agent} (for {self.actor})" if self.agent else self.actor,
            groups=groups,
            claim=f"“{title}”" if title else "a claim",
            baseline=f"“{title}”" if title else "a baseline",
            finding=title or "a nonconformity",
            verdicts=f"{self.count} verdicts" if others else "A verdict",
            on=f" on “{title}”" if title else "",
            evidence=f"{self.count} pieces of evidence" if others else "A piece of evidence",
        )

    def headline(self) -> str:
        """Holds nothing that anyone wrote."""
        return replace(self, actor=self.actor and "Someone", agent=None).summary(case_text=False)

    def link(self, case_id: str) -> str:
        return f"/cases/{case_id}/{_KINDS[self.kind][1].format(subject=self.subject_id)}"


@dataclass(frozen=True)
class Noticed:
    """Told for each notice, whether or not it goes to anyone's inbox."""

    notice: Notice
    # Notices of one kind on one occasion, such as a revision, are told as one.
    occasion: str

    def id_for(self, change: CaseChange, receiver: str) -> str:
        # With the time, since a restored database counts the same revisions again.
        parts = change.case.id, written(change.now), self.occasion, self.notice.kind, receiver
        return f"ntc-{digest(' '.join(parts).encode())[-24:]}"


def notice_columns() -> list[Column[Any]]:
    """For a table that holds `Notice.row`, besides its `case_column`."""
    return [
        *required(Text, "kind", "subject_id", "title", "note"),
        *optional(Text, "actor", "agent"),
        *required(Integer, "count"),
        Column("at", Text, nullable=False, index=True),
    ]


def _shortened(text: str) -> str:
    # Such text is kept as JSON elsewhere, which unlike a column can hold a NUL.
    line = " ".join(text.replace("\0", " ").split())
    return line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT - 1]}…"
