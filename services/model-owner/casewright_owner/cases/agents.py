"""The tokens that reach a case, for its admins to see and to stop."""

from dataclasses import asdict

from sqlalchemy import Connection

from casewright_core.approval.audit_details import AgentStopped
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_owner.kernel import accounts, cases
from casewright_owner.kernel.access import Admitted, in_scope
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.bus import Done
from casewright_wire.messages import cases as messages
from casewright_wire.messages.cases import CaseAgent


def _agents(db: Connection, case_id: str, now: str) -> list[CaseAgent]:
    """One from the issuer is listed for a week after its last use, since it can get a new token."""
    members = cases.list_members(db, case_id)
    return [
        # Its other cases are not this admin's to know of.
        CaseAgent.model_validate(
            asdict(token)
            | {"cases": token.cases and [case_id], "stopped": not in_scope(token, case_id)}
        )
        for member in members
        for token in accounts.all_tokens(db, member.username)
        if (token.cases is None or case_id in token.cases)
        and not (token.id.startswith(accounts.TOKEN_PREFIX) and token.has_expired(now))
    ]


@handles(messages.ListAgents)
async def list_agents(work: Work, call: messages.ListAgents) -> Page[CaseAgent]:
    found = await work.read(lambda db, by: _agents(db, by.case.id, work.owner.now()))
    return Page[CaseAgent](**call.page(found))


@handles(messages.StopAgent)
async def stop_agent(work: Work, call: messages.StopAgent) -> Done:
    def decide(change: CaseChange, by: Admitted) -> Done:
        found = _agents(change.db, by.case.id, work.owner.now())
        agent = next((each for each in found if each.id == call.token_id), None)
        if agent is None:
            raise Refusal("not-found", f"No token {call.token_id[:80]!r} reaches this case.")
        if not agent.stopped:
            accounts.stop(change.db, agent.id, by.case.id)
            stopped = AgentStopped(
                token_id=agent.id, token_name=agent.name, username=agent.username
            )
            change.audit(f"Stopped {agent.name}, a token of {agent.username}", stopped)
        return Done()

    return await work.commit(decide)
