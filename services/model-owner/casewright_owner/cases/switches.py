"""A case's consents and rules, and whether it is archived. Each change is audited."""

from casewright_core.approval.audit_details import ArchivedSet, ConsentSet, RulesSet
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.messages import cases as messages


def _on(value: bool) -> str:
    return "on" if value else "off"


@handles(messages.SetArchived)
async def set_archived(work: Work, call: messages.SetArchived) -> messages.Archived:
    def decide(change: CaseChange, _: Admitted) -> messages.Archived:
        if change.case.archived != call.archived:
            change.update_case(archived=call.archived)
            summary = "Archived the case" if call.archived else "Unarchived the case"
            change.audit(summary, ArchivedSet(archived=call.archived))
        return messages.Archived(archived=call.archived)

    return await work.commit(decide)


@handles(messages.SetConsent)
async def set_consent(work: Work, call: messages.SetConsent) -> messages.Consent:
    def decide(change: CaseChange, by: Admitted) -> messages.Consent:
        old = messages.Consent(mcp=by.case.mcp_consent, ai_review=by.case.ai_review_consent)
        given = call.model_dump(include={"mcp", "ai_review"}, exclude_none=True)
        new = old.model_copy(update=given)
        if new != old:
            change.update_case(mcp_consent=new.mcp, ai_review_consent=new.ai_review)
            summary = f"MCP access {_on(new.mcp)}, AI review {_on(new.ai_review)}"
            change.audit(summary, ConsentSet(mcp=new.mcp, ai_review=new.ai_review))
        return new

    return await work.commit(decide)


@handles(messages.SetRules)
async def set_rules(work: Work, call: messages.SetRules) -> messages.Rules:
    def decide(change: CaseChange, _: Admitted) -> messages.Rules:
        rules = messages.Rules(independent_approver=call.independent_approver)
        if change.case.independent_approver != rules.independent_approver:
            change.update_case(**dict(rules))
            summary = f"Independent approver {_on(rules.independent_approver)}"
            change.audit(summary, RulesSet(independent_approver=rules.independent_approver))
        return rules

    return await work.commit(decide)
