"""Who may use each route and tool. Written from the manual, and never from the owner's table.

A new route or tool needs one line here: the least role, and what sets it apart. Keywords that a
rule does not know are sent as arguments. A call that is let in should change nothing, so
`ARGUMENTS` name a revision that never was, and things that do not exist.
"""


class Rule:
    """`least` is a role in the case, or else "anyone", "user" or "site admin"."""

    def __init__(
        self,
        least,
        *,
        person=False,
        personal=False,
        writes=False,
        archived=False,
        ai=False,
        only=False,
        **sent,
    ):
        self.least, self.sent = least, sent
        # No token will do, but for a personal one with draft access if `personal` is set.
        self.person, self.personal = person, personal
        # Refused to a token that may only read, and to everyone while the case is archived...
        self.writes = writes or person
        # ...unless this is set.
        self.archived = archived
        # Needs the case's consent to AI review.
        self.ai = ai
        # No higher role will do.
        self.only = only


ANYONE, USER = Rule("anyone"), Rule("user")
PERSON, SITE_ADMIN = Rule("user", person=True), Rule("site admin", person=True)
MEMBER, VIEWER = Rule("assessor"), Rule("viewer")
REMARK, AUTHOR = Rule("assessor", writes=True), Rule("author", writes=True)
APPROVER, ADMIN = Rule("approver", person=True), Rule("admin", person=True)
ASSESSOR = Rule("assessor", person=True, only=True)
# Access can be given and taken away for as long as the case can be read.
ADMIN_ALWAYS = Rule("admin", person=True, archived=True)

# By operation id.
ROUTES = {
    "check_health": ANYONE,
    "check_readiness": ANYONE,
    "get_signing_key": ANYONE,
    "get_sign_in_ways": ANYONE,
    "begin_single_sign_on": ANYONE,
    "finish_single_sign_on": ANYONE,
    "sign_in": Rule("anyone", username="signs-in-anywhere"),
    "identify": USER,
    "list_cases": USER,
    "list_guidelines": USER,
    "get_guideline": USER,
    "get_provider_status": USER,
    "create_case": Rule("user", writes=True),
    "list_inbox": USER,
    "mark_item_read": Rule("user", writes=True),
    "mark_inbox_read": Rule("user", writes=True, up_to="absent"),
    "get_mail_choice": PERSON,
    "set_mail_choice": Rule("user", person=True, frequency="never"),
    "confirm_address": PERSON,
    "change_password": PERSON,
    "issue_token": Rule("user", person=True, kind="agent", cases=["absent"]),
    "list_tokens": PERSON,
    "confirm_token": PERSON,
    "revoke_token": Rule("user", person=True, personal=True),
    "list_users": SITE_ADMIN,
    "create_user": Rule("site admin", person=True, username="admin"),
    "update_user": SITE_ADMIN,
    "reset_password": SITE_ADMIN,
    "get_case": MEMBER,
    "get_overview": MEMBER,
    "find_elements": MEMBER,
    "get_element": MEMBER,
    "list_links": MEMBER,
    "get_link": MEMBER,
    "get_tree": MEMBER,
    "get_outline": MEMBER,
    "get_diagram": MEMBER,
    "list_modules": MEMBER,
    "list_terms": MEMBER,
    "list_findings": MEMBER,
    "suggest_placement": MEMBER,
    "get_provenance": MEMBER,
    # To an assessor, working is accepted, and only the events that made a version are told.
    "list_changes": MEMBER,
    "list_events": MEMBER,
    "follow_events": MEMBER,
    "export_case": MEMBER,
    "list_losses": MEMBER,
    "list_history": MEMBER,
    "list_history_summaries": MEMBER,
    "get_history_entry": MEMBER,
    "compare_versions": MEMBER,
    "get_bundle": MEMBER,
    "list_members": MEMBER,
    "get_group_roles": MEMBER,
    "set_member": ADMIN_ALWAYS,
    "remove_member": ADMIN_ALWAYS,
    "set_group_roles": ADMIN_ALWAYS,
    "set_consent": ADMIN_ALWAYS,
    "set_archived": ADMIN_ALWAYS,
    "set_rules": ADMIN,
    "rename_case": Rule("admin", person=True, name="Warehouse robot safety case"),
    "list_agents": ADMIN_ALWAYS,
    "stop_agent": ADMIN_ALWAYS,
    "delete_case": ADMIN_ALWAYS,
    "list_webhooks": ADMIN_ALWAYS,
    "add_webhook": ADMIN,
    "remove_webhook": ADMIN_ALWAYS,
    "ping_webhook": ADMIN_ALWAYS,
    "list_deliveries": ADMIN_ALWAYS,
    "retry_delivery": ADMIN_ALWAYS,
    "get_draft": VIEWER,
    "list_groups": VIEWER,
    "describe_group": VIEWER,
    "check_operations": VIEWER,
    "begin_group": AUTHOR,
    "stage_operations": AUTHOR,
    "replace_group": AUTHOR,
    "unstage_operations": AUTHOR,
    "submit_group": AUTHOR,
    "reopen_group": AUTHOR,
    "request_changes": APPROVER,
    "get_card": VIEWER,
    "mark_card_seen": Rule("viewer", person=True, archived=True),
    "reject_group": AUTHOR,
    "restore_group": AUTHOR,
    "import_proposals": AUTHOR,
    "stage_file": AUTHOR,
    "stage_register": AUTHOR,
    "preview_register": AUTHOR,
    "instantiate": AUTHOR,
    "list_registers": MEMBER,
    "list_rows": MEMBER,
    "export_matrix": MEMBER,
    "list_patterns": MEMBER,
    "list_built_in_patterns": USER,
    "undo_last_batch": Rule("author", person=True),
    "redo_last_batch": Rule("author", person=True),
    "get_undo_state": Rule("viewer", person=True, archived=True),
    "discard_draft": APPROVER,
    "make_plan": Rule("author", writes=True, groups=["absent"]),
    "get_plan": VIEWER,
    "get_plan_outlook": VIEWER,
    "apply_plan": APPROVER,
    "edit_accepted": APPROVER,
    "list_standing_approvals": MEMBER,
    "grant_standing_approval": ADMIN,
    "confirm_standing_approval": Rule("admin", person=True),
    "revoke_standing_approval": ADMIN_ALWAYS,
    "get_status": MEMBER,
    "get_impact": MEMBER,
    "clear_claims": APPROVER,
    "list_comments": MEMBER,
    "get_comment": MEMBER,
    "mark_thread_read": Rule("assessor", person=True, archived=True),
    "add_comment": REMARK,
    "reply_comment": REMARK,
    "resolve_comment": REMARK,
    "reopen_comment": REMARK,
    "set_nonconformity": Rule("assessor", person=True),
    "list_verdicts": MEMBER,
    "give_verdict": ASSESSOR,
    "accept_branch": ASSESSOR,
    "list_lapse_changes": MEMBER,
    "list_steps": MEMBER,
    "read_step": MEMBER,
    "list_sign_offs": MEMBER,
    "read_statement": MEMBER,
    "sign_off_baseline": ASSESSOR,
    "describe_package": MEMBER,
    "get_front_matter": MEMBER,
    "list_evidence": MEMBER,
    "list_issues": MEMBER,
    "upload_file": AUTHOR,
    "describe_file": MEMBER,
    "download_file": MEMBER,
    "read_contents": MEMBER,
    "list_baselines": MEMBER,
    "name_baseline": Rule("approver", person=True, version=999),
    "list_waivers": MEMBER,
    "waive_finding": Rule("author", person=True),
    "withdraw_waiver": Rule("author", person=True),
    "list_reviews": VIEWER,
    "get_review": VIEWER,
    "preview_review": Rule("author", writes=True, ai=True, elements=["absent"]),
    "start_review": Rule("author", person=True, ai=True),
    "cancel_review": AUTHOR,
    # Last, because it works.
    "sign_out": PERSON,
}

TOOLS = {
    "get_connection_status": USER,
    "list_cases": USER,
    "get_case_overview": MEMBER,
    "find_elements": MEMBER,
    "get_element": MEMBER,
    "get_argument_tree": MEMBER,
    "get_outline": MEMBER,
    "add_comment": REMARK,
    "suggest_placement": MEMBER,
    "list_links": MEMBER,
    "list_modules": MEMBER,
    "list_terms": MEMBER,
    "get_findings": MEMBER,
    "get_status": MEMBER,
    "get_impact": MEMBER,
    "get_draft_events": MEMBER,
    "read_evidence": MEMBER,
    "list_verdicts": MEMBER,
    "list_comments": MEMBER,
    "reply_comment": REMARK,
    "get_draft_status": VIEWER,
    "describe_change_group": VIEWER,
    "preview_change_group": VIEWER,
    "describe_working_draft": VIEWER,
    "check_operations": VIEWER,
    "list_rows": MEMBER,
    "load_register": AUTHOR,
    "instantiate_pattern": AUTHOR,
    "begin_change_group": AUTHOR,
    "stage_operations": AUTHOR,
    "replace_change_group": AUTHOR,
    "unstage_operations": AUTHOR,
    "submit_change_group": AUTHOR,
    "remove_change_group": AUTHOR,
}

# What is served outside the route table. None of it reads a case or a credential.
PAGES = {"/", "/inbox", "/account", "/guidelines", "/cases/{rest:path}", "/assets/{name}"}
PAGES |= {"/help", "/help/{name:path}", "/openapi.json", "/api/v1/openapi.json"}

# For required arguments, by name. Any other is sent as "absent".
_NO_DIGEST = "sha256:" + "0" * 64
ARGUMENTS = {
    "expected_working_revision": 10**9,
    "operations": [{"type": "CreateClaim", "text": "The robot is tried."}],
    "topic": "robot",
    "from_version": 1,
    "to_version": 1,
    "schema_version": 1,
    "plan_digest": _NO_DIGEST,
    "granted_approvals": ["atomic-commit-approval"],
    "role": "viewer",
    "roles": {},
    "independent_approver": False,
    "password": "long enough",
    "new_password": "long enough",
    "claims": {"absent": _NO_DIGEST},
    "elements": ["absent"],
    "uses": 1,
    "version": 1,
    "verdict": "accepted",
    "expires_at": "2100-01-01T00:00:00Z",
}
