"""The tools that change the draft. None reaches the accepted case: that takes a person."""

from casewright_mcp.tools.tool import sending
from casewright_wire.messages import comments, drafts

MUTATIONS = [
    sending(
        "begin_change_group",
        drafts.BeginGroup,
        "Start a group: one coherent change that a person will accept or reject whole. Its first "
        "operations may come with it; stage_operations explains them. Returns group_id, "
        "working_revision, the ids `created` and new findings.",
        "overwrites",
    ),
    sending(
        "stage_operations",
        drafts.StageOperations,
        "Add operations to a group of yours. `within` lists the ids of the branches that you work "
        "in, so that changes elsewhere do not make you stale. "
        "A claim is a GSN goal and a solution is evidence. Creating with "
        "`parent` also makes the link; `before` names a sibling. Names such as G12 are given for "
        "you. In a link, `parent` is what is supported, scoped or challenged. RemoveElement takes "
        "its links along, and with `descendants` whatever nothing else uses. MoveElement needs "
        "`from_parent` if there are several. CreateCitation stands for an element of another "
        "module. CreateBranch takes indented lines of `role: statement`, each perhaps with a $ref "
        "before it and [undeveloped] after. `language` sets a translation. For a term, `name` is "
        "the word and `text` its meaning.",
        "overwrites",
    ),
    sending(
        "replace_change_group",
        drafts.ReplaceGroup,
        "Replace all the operations of a group of yours. Take the ids from the new `created`. "
        "Refused if another group builds on what would go.",
        "overwrites",
    ),
    sending(
        "unstage_operations",
        drafts.UnstageOperations,
        "Take back the latest operations of a group of yours. Refused if another group builds on "
        "them.",
        "overwrites",
    ),
    sending(
        "submit_change_group",
        drafts.SubmitGroup,
        "Mark a group of yours ready for a person to review. This does not accept it, and no tool "
        "does. Changing the group afterwards returns it to `building`.",
        "adds",
        omit=["within_group"],
    ),
    sending(
        "remove_change_group",
        drafts.RejectGroup,
        "Withdraw a group of yours from the draft. It is kept as `rejected`, and a person can "
        "restore it. Refused if another group builds on it.",
        "overwrites",
        omit=["with_dependents", "within_group"],
    ),
    sending(
        "add_comment",
        comments.AddComment,
        "Start a thread for the team on an element, link or group (subject_id). Say what is wrong "
        "and what would mend it. To put a doubt on record, stage a challenge instead.",
        "adds",
        omit=["audience", "view", "seen", "nonconformity"],
    ),
    sending(
        "reply_comment",
        comments.ReplyComment,
        "Reply in a thread, to say what you changed or why you did not. A person resolves it.",
        "adds",
        omit=["audience"],
    ),
]
