import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";

import { refreshCase } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { CASE, caseKey, inCase, read } from "../api/queries";
import { useOpenCase } from "../cases/openCase";
import { ARCHIVED } from "../cases/roles";
import { Button } from "../controls/Button";
import { FormDialog } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { WEBHOOK_KINDS } from "../inbox/kinds";
import { Section } from "../shell/Sheet";
import { AddWebhook } from "./AddWebhook";
import { Deliveries } from "./Deliveries";

const NOT_ALLOWED = "This site sends no webhooks. Its operator can allow the hosts that you need.";

const webhooksQuery = (caseId: string) =>
  read(
    [...caseKey(caseId), "webhooks"],
    () => answer(api.GET(`${CASE}/webhooks`, { params: inCase(caseId) })),
    ["webhook", "membership"],
  );

/** For admins only: an address can be a secret. */
export function Webhooks() {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const webhooks = useQuery(webhooksQuery(kase.id));
  const hosts = webhooks.data?.allowed_hosts ?? [];
  return (
    <Section
      title="Webhooks"
      lead="Each tells another program what happens in this case, such as a chat or a tracker."
      actions={
        <Button
          reason={kase.archived ? ARCHIVED : hosts.length ? null : NOT_ALLOWED}
          onClick={() => void ask((close) => <AddWebhook hosts={hosts} onClose={close} />)}
        >
          <Plus /> Add webhook
        </Button>
      }
    >
      <Loaded read={webhooks}>
        {({ items }) =>
          items.length ? (
            <table className="table">
              <thead>
                <tr>
                  <th>Address</th>
                  <th>Told when</th>
                  <th>State</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {items.map((webhook) => (
                  <Row key={webhook.id} webhook={webhook} />
                ))}
              </tbody>
            </table>
          ) : (
            <p className="card nothing">{hosts.length ? "None yet." : NOT_ALLOWED}</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function Row({ webhook }: { webhook: Schemas["Webhook"] }) {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const remove = async () => {
    const params = { path: { case_id: kase.id, webhook_id: webhook.id } };
    await answer(api.DELETE(`${CASE}/webhooks/{webhook_id}`, { params }));
    await refreshCase(kase.id);
  };
  const confirm = (close: () => void) => (
    <FormDialog
      title="Remove this webhook?"
      action="Remove"
      danger
      onSubmit={remove}
      onClose={close}
    >
      <p className="prose">{webhook.url}</p>
      <p>Its deliveries go with it, and those that are waiting are not sent.</p>
    </FormDialog>
  );
  const occasions = Object.entries(WEBHOOK_KINDS)
    .filter(([kind]) => webhook.kinds?.some((each) => each === kind))
    .map(([, words]) => words);
  return (
    <tr>
      <th scope="row" className="prose">
        {webhook.url}
        <small>
          {webhook.case_text ? "With case text" : "Without case text"}, added by{" "}
          {webhook.created_by}
        </small>
      </th>
      <td>{webhook.kinds ? occasions.join(". ") : "Anything happens"}</td>
      <td>{webhook.stopped ?? <span className="badge ready">Active</span>}</td>
      <td className="end whole">
        <Button onClick={() => void ask((close) => <Deliveries id={webhook.id} onClose={close} />)}>
          Deliveries
        </Button>{" "}
        <Button
          aria-label={`Remove the webhook to ${webhook.url}`}
          onClick={() => void ask(confirm)}
        >
          Remove
        </Button>
      </td>
    </tr>
  );
}
