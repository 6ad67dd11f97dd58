import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";

import { useMe } from "../account/Session";
import { refreshCase } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { CASE, caseKey, everyPage, inCase, read } from "../api/queries";
import { ElementNames } from "../argument/ElementLink";
import { useOpenCase } from "../cases/openCase";
import { ARCHIVED, lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { FormDialog } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { When } from "../controls/When";
import { Section } from "../shell/Sheet";
import { GiveApproval } from "./GiveApproval";

type Grant = Schemas["ListedGrant"];

const grantsQuery = (caseId: string) =>
  read([...caseKey(caseId), "standing approvals"], () =>
    everyPage((query) =>
      answer(api.GET(`${CASE}/standing-approvals`, { params: { ...inCase(caseId), query } })),
    ),
  );

export function StandingApprovals() {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const grants = useQuery(grantsQuery(kase.id));
  return (
    <Section
      title="Standing approvals"
      lead="Each lets an automation token change the evidence records of named solutions in the accepted case, without a person reviewing each change."
      actions={
        <Button
          reason={kase.archived ? ARCHIVED : lacking(kase, "admin")}
          onClick={() => void ask((close) => <GiveApproval onClose={close} />)}
        >
          <Plus /> Give one
        </Button>
      }
    >
      <Loaded read={grants}>
        {(all) =>
          all.length ? (
            <table className="table">
              <thead>
                <tr>
                  <th>Token</th>
                  <th>Solutions</th>
                  <th>Uses left</th>
                  <th>Until</th>
                  <th>State</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {all.toReversed().map((grant) => (
                  <Row key={grant.id} grant={grant} />
                ))}
              </tbody>
            </table>
          ) : (
            <p className="card nothing">None. Only people change the accepted case.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function Row({ grant }: { grant: Grant }) {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const me = useMe();
  const params = { path: { case_id: kase.id, grant_id: grant.id } };
  const resume = async () => {
    await answer(api.POST(`${CASE}/standing-approvals/{grant_id}/confirm`, { params }));
    await refreshCase(kase.id);
  };
  const askToResume = (close: () => void) => (
    <FormDialog
      title={`Confirm the standing approval of ${grant.token_name}?`}
      action="Confirm"
      onSubmit={resume}
      onClose={close}
    >
      <p>
        The site was restored from a backup, which does not know what was revoked or used after it.
        Confirm this only if no admin had revoked it.
      </p>
    </FormDialog>
  );
  const revoke = async () => {
    await answer(api.DELETE(`${CASE}/standing-approvals/{grant_id}`, { params }));
    await refreshCase(kase.id);
  };
  const confirm = (close: () => void) => (
    <FormDialog
      title={`Revoke the standing approval of ${grant.token_name}?`}
      action="Revoke"
      danger
      onSubmit={revoke}
      onClose={close}
    >
      <p>The token can still stage changes for a person to approve. What it has applied stays.</p>
    </FormDialog>
  );
  return (
    <tr>
      <th scope="row">
        {grant.token_name} {grant.suspended && <span className="badge problem">Suspended</span>}
        <small>Given by {grant.granted_by}</small>
      </th>
      <td>
        <ElementNames ids={grant.elements} />
      </td>
      <td className="whole">
        {grant.uses_left.toLocaleString()} of {grant.uses.toLocaleString()}
      </td>
      <td>
        <When at={grant.expires_at} />
      </td>
      <td>{grant.active ? <span className="badge ready">Active</span> : grant.reason}</td>
      <td className="end whole">
        {grant.suspended && grant.granted_by === me.username && (
          <Button
            aria-label={`Confirm the standing approval of ${grant.token_name}`}
            reason={lacking(kase, "admin")}
            onClick={() => void ask(askToResume)}
          >
            Confirm
          </Button>
        )}{" "}
        {/* One that is not active may become so again, and can be revoked before it does. */}
        {!grant.revoked_by && grant.uses_left > 0 && (
          <Button
            aria-label={`Revoke the standing approval of ${grant.token_name}`}
            reason={lacking(kase, "admin")}
            onClick={() => void ask(confirm)}
          >
            Revoke
          </Button>
        )}
      </td>
    </tr>
  );
}
