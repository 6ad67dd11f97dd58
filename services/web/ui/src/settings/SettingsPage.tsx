import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Tokens } from "../account/Tokens";
import { cache, refreshCase } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { CASE, casesQuery, inCase } from "../api/queries";
import { Archiving } from "../cases/Archiving";
import { useOpenCase } from "../cases/openCase";
import { RenameCase } from "../cases/RenameCase";
import { ARCHIVED, lacking } from "../cases/roles";
import { Failure } from "../controls/Failure";
import { Tick } from "../controls/Field";
import { Section, Sheet } from "../shell/Sheet";
import { StandingApprovals } from "../standing/StandingApprovals";
import { Webhooks } from "../webhooks/Webhooks";
import { Agents } from "./Agents";
import { GroupRoles } from "./GroupRoles";
import { Members } from "./Members";

export function SettingsPage() {
  const { kase } = useOpenCase();
  const params = inCase(kase.id);
  const consent = (body: Schemas["SetConsentRequest"]) =>
    answer(api.PUT(`${CASE}/consent`, { params, body }));
  const rule = (on: boolean) =>
    answer(api.PUT(`${CASE}/rules`, { params, body: { independent_approver: on } }));
  return (
    <Sheet
      title="Settings"
      actions={<RenameCase />}
      lead={
        lacking(kase, "admin")
          ? "Only an admin of this case changes its members, consents and rules."
          : "Changes of members, consents and rules are written to the audit log."
      }
    >
      <Members />
      <GroupRoles />
      <Section
        title="What may leave this server"
        lead="Two separate consents. Turning one off takes effect on the next call."
      >
        <div className="card stack">
          <Switch label="MCP access" on={kase.consent.mcp} set={(mcp) => consent({ mcp })}>
            Agents holding a member’s token can read this whole case: the accepted argument, its
            findings, and the working draft, including text that AI review wrote. They pass what
            they read to whichever model they use. They can stage changes, and can never approve
            one.
          </Switch>
          <Switch
            label="AI review"
            on={kase.consent.ai_review}
            set={(ai_review) => consent({ ai_review })}
          >
            A person can send elements of this case to the model provider that the operator has set
            up, after previewing exactly what will go. That can include unaccepted draft text,
            including text that MCP agents wrote. Suggestions land in the draft, and are never
            approved by themselves.
          </Switch>
        </div>
      </Section>
      <Section title="Approval">
        <div className="card">
          <Switch
            label="Require an independent approver"
            on={kase.rules.independent_approver}
            set={rule}
            barred={kase.archived ? ARCHIVED : null}
          >
            Whoever approves a plan must have written none of its changes, and own none of the
            tokens that did. This rules out editing the accepted case directly.
          </Switch>
        </div>
      </Section>
      <StandingApprovals />
      {!lacking(kase, "admin") && <Webhooks />}
      {!lacking(kase, "admin") && <Agents />}
      <Tokens kase={kase} />
      <Archiving />
    </Sheet>
  );
}

interface SwitchProps {
  label: string;
  on: boolean;
  set: (on: boolean) => Promise<unknown>;
  barred?: string | null;
  children: ReactNode;
}

/** Shows what the server holds, and never what was only asked for. */
function Switch({ label, on, set, barred = null, children }: SwitchProps) {
  const { kase } = useOpenCase();
  const saving = useMutation({
    mutationFn: set,
    onSettled: () => Promise.all([refreshCase(kase.id), cache.invalidateQueries(casesQuery)]),
  });
  const reason = lacking(kase, "admin") ?? barred;
  return (
    <>
      <Tick
        role="switch"
        label={label}
        checked={on}
        disabled={reason !== null}
        title={reason ?? undefined}
        onChange={() => saving.mutate(!on)}
      >
        {children}
      </Tick>
      <Failure error={saving.error} />
    </>
  );
}
