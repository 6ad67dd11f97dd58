"""The tools that change the draft. None reaches the accepted case: that takes a person."""

from casewright_mcp.tools.tool import sending
from casewright_wire.messages import comments, drafts

MUTATIONS = [
    sending(
        "begin_change_group",
        drafts.BeginGroup,
        (
            "Start one coherent change, which a person accepts or rejects whole. Give your "
            "sources in `rationale`."
        ),
        "overwrites",
    ),
    sending(
        "stage_operations",
        drafts.StageOperations,
        (
            "Add to a group of yours. A claim is a goal, and a solution evidence. Creating with "
            "`parent` links too; `before` names a sibling. A link's `parent` is what is "
            "supported, scoped or challenged. `descendants` removes what nothing else uses. "
            "CreateCitation stands for an element of another module. An `outline` is indented "
            "lines of `[$ref] role: statement [undeveloped]`. `language` translates. A term's "
            "`text` is its meaning."
        ),
        "overwrites",
    ),
    sending(
        "replace_change_group",
        drafts.ReplaceGroup,
        "Replace all the operations of a group of yours. Its ids change.",
        "overwrites",
    ),
    sending(
        "unstage_operations",
        drafts.UnstageOperations,
        "Take back your group's latest operations.",
        "overwrites",
    ),
    sending(
        "submit_change_group",
        drafts.SubmitGroup,
        "Mark your group ready for review. No tool accepts it.",
        "adds",
        omit=["within_group"],
    ),
    sending(
        "remove_change_group",
        drafts.RejectGroup,
        "Withdraw a group of yours.",
        "overwrites",
        omit=["with_dependents", "within_group"],
    ),
    sending(
        "add_comment",
        comments.AddComment,
        (
            "Start a thread on an element, link or group. To put a doubt on record, stage a "
            "challenge instead."
        ),
        "adds",
        omit=["audience", "view", "seen", "nonconformity"],
    ),
    sending(
        "reply_comment",
        comments.ReplyComment,
        "Reply in a thread. A person resolves it.",
        "adds",
        omit=["audience"],
    ),
]
