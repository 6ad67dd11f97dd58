import { useQuery } from "@tanstack/react-query";

import { ACCESS, KINDS } from "../account/NewToken";
import { refreshCase } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { CASE, caseKey, everyPage, inCase, read } from "../api/queries";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { FormDialog } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { When } from "../controls/When";
import { Section } from "../shell/Sheet";

const agentsQuery = (caseId: string) =>
  read([...caseKey(caseId), "agents"], () =>
    everyPage((query) =>
      answer(api.GET(`${CASE}/agents`, { params: { ...inCase(caseId), query } })),
    ),
  );

/** For admins only. */
export function Agents() {
  const agents = useQuery(agentsQuery(useOpenCase().kase.id));
  return (
    <Section title="Agents and programs" lead="Every member’s tokens that reach this case.">
      <Loaded read={agents}>
        {(all) =>
          all.length ? (
            <table className="table">
              <thead>
                <tr>
                  <th>Token</th>
                  <th>Acts for</th>
                  <th>Kind</th>
                  <th>May</th>
                  <th>Last used</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {all.map((agent) => (
                  <Row key={agent.id} agent={agent} />
                ))}
              </tbody>
            </table>
          ) : (
            <p className="card nothing">
              None. To connect an agent, turn on MCP access above and issue a token below.
            </p>
          )
        }
      </Loaded>
    </Section>
  );
}

function Row({ agent }: { agent: Schemas["CaseAgent"] }) {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const stop = async () => {
    const params = { path: { case_id: kase.id, token_id: agent.id } };
    await answer(api.DELETE(`${CASE}/agents/{token_id}`, { params }));
    await refreshCase(kase.id);
  };
  const named = `${agent.name} of ${agent.username}`;
  const confirm = (close: () => void) => (
    <FormDialog title={`Stop ${named}?`} action="Stop" danger onSubmit={stop} onClose={close}>
      <p>
        It loses this case for good, and keeps any others. What it has staged stays in the draft.
      </p>
    </FormDialog>
  );
  return (
    <tr>
      <th scope="row">
        {agent.name} {agent.suspended && <span className="badge problem">Suspended</span>}
        <small>
          Made <When at={agent.created_at} />
        </small>
      </th>
      <td>{agent.username}</td>
      <td>{KINDS[agent.kind]}</td>
      <td>
        {agent.stopped
          ? "Nothing here"
          : agent.suspended
            ? `Nothing, until ${agent.username} confirms it`
            : ACCESS[agent.access]}
      </td>
      <td>{agent.used_at ? <When at={agent.used_at} /> : "Never"}</td>
      <td className="end">
        {agent.stopped ? (
          <span className="badge problem">Stopped</span>
        ) : (
          <Button aria-label={`Stop ${named}`} onClick={() => void ask(confirm)}>
            Stop
          </Button>
        )}
      </td>
    </tr>
  );
}
