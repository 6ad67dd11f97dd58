import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";

import { cache } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { archivedCasesQuery, casesQuery, tokensQuery } from "../api/queries";
import type { Case } from "../api/types";
import { Button } from "../controls/Button";
import { FormDialog } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { When } from "../controls/When";
import { Section } from "../shell/Sheet";
import { ACCESS, KINDS, NewToken } from "./NewToken";

type Token = Schemas["Token"];

/** With `kase`, only the tokens that reach that case. */
export function Tokens({ kase }: { kase?: Case }) {
  const ask = useAsk();
  const tokens = useQuery({
    ...tokensQuery,
    select: (all) => all.filter((token) => !kase || (token.cases?.includes(kase.id) ?? true)),
  });
  return (
    <Section
      title="Your tokens"
      lead="A token lets an agent or a program work in your name. Without a standing approval, none can change an accepted case."
      actions={
        <Button onClick={() => void ask((close) => <NewToken kase={kase} onClose={close} />)}>
          <Plus /> New token
        </Button>
      }
    >
      {tokens.data?.some(({ suspended }) => suspended) && (
        <p className="callout advisory">
          The site was restored from a backup, so your tokens were suspended. Confirm each one that
          you still use, and revoke the rest.
        </p>
      )}
      <Loaded read={tokens}>
        {(all) =>
          all.length ? (
            <table className="table">
              <thead>
                <tr>
                  <th>Name</th>
                  <th>Kind</th>
                  <th>May</th>
                  <th>Cases</th>
                  <th>Last used</th>
                  <th>Expires</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {all.map((token) => (
                  <TokenRow key={token.id} token={token} />
                ))}
              </tbody>
            </table>
          ) : (
            <p className="card nothing">No tokens yet. Issue one to connect an agent over MCP.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function TokenRow({ token }: { token: Token }) {
  const ask = useAsk();
  const [inUse, archived] = [useQuery(casesQuery).data, useQuery(archivedCasesQuery).data];
  const cases = inUse && archived && [...inUse, ...archived];
  const nameOf = (id: string) =>
    cases ? (cases.find((each) => each.id === id)?.name ?? "A case you have left") : "…";
  const revoke = async () => {
    const params = { path: { token_id: token.id } };
    await answer(api.DELETE("/api/v1/tokens/{token_id}", { params }));
    await cache.invalidateQueries(tokensQuery);
  };
  const resume = async () => {
    const params = { path: { token_id: token.id } };
    await answer(api.POST("/api/v1/tokens/{token_id}/confirm", { params }));
    await cache.invalidateQueries();
  };
  const askToResume = (close: () => void) => (
    <FormDialog title={`Confirm ${token.name}?`} action="Confirm" onSubmit={resume} onClose={close}>
      <p>
        The site was restored from a backup, which does not know what was revoked after it. Confirm
        this token only if you had not revoked it.
      </p>
    </FormDialog>
  );
  const confirm = (close: () => void) => (
    <FormDialog
      title={`Revoke ${token.name}?`}
      action="Revoke"
      danger
      onSubmit={revoke}
      onClose={close}
    >
      <p>Its next call will be refused. What it has staged stays in the draft.</p>
    </FormDialog>
  );
  return (
    <tr>
      <th scope="row">
        {token.name} {token.suspended && <span className="badge problem">Suspended</span>}
        <small>
          Made <When at={token.created_at} />
        </small>
        {token.kind === "automation" && <small>{token.id}</small>}
      </th>
      <td>{KINDS[token.kind]}</td>
      <td>{ACCESS[token.access]}</td>
      <td>{token.cases?.map(nameOf).join(", ") ?? "All of yours"}</td>
      <td>{token.used_at ? <When at={token.used_at} /> : "Never"}</td>
      <td>
        <When at={token.expires_at} />
        {token.lapses_at && token.lapses_at < token.expires_at && (
          <small>
            Pauses <When at={token.lapses_at} />, unless you sign in again
          </small>
        )}
      </td>
      <td className="end whole">
        {token.suspended && (
          <Button aria-label={`Confirm ${token.name}`} onClick={() => void ask(askToResume)}>
            Confirm
          </Button>
        )}{" "}
        <Button aria-label={`Revoke ${token.name}`} onClick={() => void ask(confirm)}>
          Revoke
        </Button>
      </td>
    </tr>
  );
}
