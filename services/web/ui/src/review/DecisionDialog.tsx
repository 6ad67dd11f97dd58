import type { ComponentProps } from "react";

import { StateBadge } from "../argument/Badges";
import { FormDialog } from "../controls/Form";
import type { Decision } from "./deciding";
import { GroupOperations } from "./GroupOperations";

interface Props extends ComponentProps<typeof FormDialog> {
  decision: Decision;
}

/** After a stale decision it shows the group as it now is, under what was typed. */
export function DecisionDialog({ decision, reason, children, ...form }: Props) {
  const { group, renewed, obstacle } = decision;
  return (
    <FormDialog {...form} wide={renewed} reason={obstacle ?? reason}>
      {children}
      {renewed && (
        <section className="card flush" aria-label="The group as it now is">
          <h3 className="card-head">
            The group as it now is <StateBadge state={group.state} />
          </h3>
          <GroupOperations group={group} />
        </section>
      )}
    </FormDialog>
  );
}
