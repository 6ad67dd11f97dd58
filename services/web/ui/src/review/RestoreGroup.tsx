import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { useMe } from "../account/Session";
import { api, refusedWith, type Problem } from "../api/client";
import type { Group } from "../api/types";
import { groupNaming } from "../argument/naming";
import { counted } from "../argument/words";
import { isActive, useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Explained, Failure } from "../controls/Failure";
import { Tick } from "../controls/Field";
import { notify } from "../controls/Notices";
import { useAsk } from "../controls/Prompts";
import { explain } from "../refusals/words";
import { useDecision, whyNotDecide } from "./deciding";
import { DecisionDialog } from "./DecisionDialog";
import { quoted, RejectGroup } from "./GroupDialogs";
import { GROUP, readGroups } from "./queries";

export function RestoreGroup({ group, onClose }: { group: Group; onClose: () => void }) {
  const { kase } = useOpenCase();
  const decision = useDecision(group, ["rejected", "needs_attention"]);
  const [withNeeded, setWithNeeded] = useState(true);
  const [conflict, setConflict] = useState<Problem | null>(null);
  const needs = useQuery({
    queryKey: ["restored with", kase.id, group.id],
    queryFn: () => readGroups(kase.id, { restored_with: group.id, limit: 100 }),
    gcTime: 0,
  });
  const needed = needs.data?.items.toReversed() ?? [];
  const restore = async () => {
    const along = withNeeded ? needed : [];
    const with_dependencies = along.length > 0;
    setConflict(null);
    try {
      await decision.send(
        ({ params, body }) =>
          api.POST(`${GROUP}/restore`, { params, body: { ...body, with_dependencies } }),
        along,
      );
    } catch (error) {
      await needs.refetch();
      if (!refusedWith(error, "draft-conflict")) throw error;
      setConflict(error.problem);
      if (error.problem.needs?.length) setWithNeeded(true);
      return false;
    }
    notify(`“${group.title}” is back in the draft, in progress.`);
    return true;
  };
  return (
    <DecisionDialog
      decision={decision}
      title={`Restore “${group.title}”?`}
      action="Restore"
      reason={needs.isPending ? "Looking for the groups that it needs…" : null}
      onSubmit={restore}
      onClose={onClose}
    >
      <p>It goes back into the draft, provided that what it was written against still holds.</p>
      <Failure error={needs.error} />
      {needs.data && needed.length > 0 && (
        <Tick
          label={`Also restore the ${counted(needs.data.total, "group")} it needs`}
          checked={withNeeded}
          onChange={({ target }) => setWithNeeded(target.checked)}
        >
          {quoted(needed).join(", ")}
          {needs.data.next_cursor && ", and earlier ones"}
        </Tick>
      )}
      {conflict && <WayOut conflict={conflict} restored={[group, ...needed]} />}
    </DecisionDialog>
  );
}

function WayOut({ conflict, restored }: { conflict: Problem; restored: Group[] }) {
  const { kase, groups } = useOpenCase();
  const { username } = useMe();
  const ask = useAsk();
  const named = conflict.in_the_way ?? [];
  const inTheWay = groups.filter(
    (each) => isActive(each) && named.some(({ id }) => id === each.id),
  );
  if (named.length && !inTheWay.length) {
    return (
      <p className="callout advisory" role="status">
        What was in its way has left the draft. You can restore it now.
      </p>
    );
  }
  return (
    <Explained {...explain(conflict, groupNaming([...groups, ...restored]))}>
      {inTheWay.map((other) => (
        <Button
          key={other.id}
          reason={whyNotDecide(kase, other, username)}
          onClick={() => void ask((close) => <RejectGroup group={other} onClose={close} />)}
        >
          <span className="clipped">Reject “{other.title}”…</span>
        </Button>
      ))}
    </Explained>
  );
}
