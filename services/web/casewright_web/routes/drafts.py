"""Reading and changing the working draft."""

from typing import Annotated

from pydantic import Field

from casewright_web.api import Api, Incoming
from casewright_web.shapes import Body, Files
from casewright_wire.messages import cards, drafts
from casewright_wire.messages.calls import IdempotencyKey, Prose, Title, Version

DRAFT = "/cases/{case_id}/draft"
GROUP = DRAFT + "/groups/{group_id}"


class ImportProposalsRequest(Body):
    file: Files
    expected_working_revision: Annotated[int, Field(ge=0)] | None = None


class StageFileRequest(Body):
    file: Files
    base_version: Version
    expected_working_revision: Annotated[int, Field(ge=0, lt=2**53)]
    title: Title | None = None
    rationale: Prose = ""
    group_id: str | None = Field(None, description="A group of yours, whose content it replaces.")
    idempotency_key: IdempotencyKey | None = None


def add(api: Api) -> None:
    api.relay(f"POST {GROUP}/operations", drafts.StageOperations, "Stage a batch in a group")
    api.relay(f"POST {DRAFT}/groups", drafts.BeginGroup, "Begin a group")
    api.relay(f"GET {DRAFT}", drafts.GetDraft, "List the draft's groups")
    api.relay(f"GET {DRAFT}/groups", drafts.ListGroups, "Summarize groups, newest first")
    api.relay(f"GET {GROUP}", drafts.DescribeGroup, "Read a group and its operations")
    api.relay(f"GET {DRAFT}/events", drafts.ListEvents, "List what made each revision")
    api.relay(f"POST {DRAFT}/check", drafts.CheckOperations, "Try a batch without staging it")
    api.relay(f"POST {GROUP}/replace", drafts.ReplaceGroup, "Replace a group's operations")
    api.relay(f"POST {GROUP}/unstage", drafts.UnstageOperations, "Take back the last operations")
    api.relay(f"POST {GROUP}/submit", drafts.SubmitGroup, "Mark a group ready for approval")
    api.relay(f"POST {GROUP}/reopen", drafts.ReopenGroup, "Take a submitted group back")
    api.relay(f"POST {GROUP}/request-changes", drafts.RequestChanges, "Send a group back")
    api.relay(f"GET {GROUP}/card", cards.GetCard, "Say what promoting a group would do")
    api.relay(f"PUT {GROUP}/seen", cards.MarkCardSeen, "Note that the caller has read its card")
    api.relay(f"POST {GROUP}/reject", drafts.RejectGroup, "Take a group out of the draft")
    api.relay(f"POST {GROUP}/restore", drafts.RestoreGroup, "Stage an inactive group again")
    api.relay(f"POST {DRAFT}/undo", drafts.UndoLastBatch, "Undo the caller's last batch")
    api.relay(f"POST {DRAFT}/redo", drafts.RedoLastBatch, "Put back the batch last undone")
    api.relay(f"GET {DRAFT}/undo", drafts.GetUndoState, "Say what undo and redo would do")
    api.relay(f"POST {DRAFT}/discard", drafts.DiscardDraft, "Reject every group")

    @api.route(
        f"POST {DRAFT}/file",
        "Stage what a file changes, compared with an accepted version",
        form=StageFileRequest,
        gives=drafts.Staged,
    )
    async def stage_file(incoming: Incoming[StageFileRequest]) -> drafts.Staged:
        fields = dict(incoming.given)
        fields["files"] = fields.pop("file")
        return await api.bus.call(incoming.message(drafts.StageFile, **fields))

    @api.route(
        f"POST {DRAFT}/proposals",
        "Import legacy proposals as groups",
        form=ImportProposalsRequest,
        gives=drafts.Revised,
    )
    async def import_proposals(incoming: Incoming[ImportProposalsRequest]) -> drafts.Revised:
        given = incoming.given
        return await api.bus.call(
            incoming.message(
                drafts.ImportProposals,
                files=given.file,
                expected_working_revision=given.expected_working_revision,
            )
        )
