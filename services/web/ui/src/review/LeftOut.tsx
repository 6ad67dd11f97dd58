/** Groups that stay in the draft, though they would mend a plan's new problems. */
import { Wrench } from "lucide-react";

import { useMe } from "../account/Session";
import type { Group, Plan } from "../api/types";
import { StateBadge } from "../argument/Badges";
import { counted } from "../argument/words";
import { isActive, useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { useAsk } from "../controls/Prompts";
import { whyNotDecide } from "./deciding";
import { neededBy, promotable } from "./dependencies";
import { SubmitGroup } from "./GroupDialogs";
import { usePlanning } from "./usePlanning";

export function LeftOut({ plan }: { plan: Plan }) {
  const { kase, groups } = useOpenCase();
  const { username } = useMe();
  const [ask, planning] = [useAsk(), usePlanning()];
  const active = groups.filter(isActive);
  const menders = plan.left_out.flatMap(({ group_id, finding_ids }) =>
    active.filter(({ id }) => id === group_id).map((group) => ({ group, finding_ids })),
  );
  if (!menders.length) return null;

  const unsubmitted = (group: Group) =>
    [...neededBy([group], active), group].filter(({ state }) => state === "building");
  const include = async (group: Group) => {
    for (const each of unsubmitted(group)) {
      const submitted = await ask<true>((close, reply) => (
        <SubmitGroup group={each} onDone={() => reply(true)} onClose={close} />
      ));
      if (!submitted) return;
    }
    const kept = promotable(plan.groups, active).map(({ id }) => id);
    planning.mutate({ groups: [...kept, group.id] });
  };
  return (
    <section className="callout advisory left-out" aria-label="Left out">
      <Wrench />
      <div className="stack">
        <strong>This plan leaves out work that would mend its problems</strong>
        {menders.map(({ group, finding_ids }) => {
          const waiting = unsubmitted(group);
          const barred = waiting.map((each) => whyNotDecide(kase, each, username)).find(Boolean);
          return (
            <div key={group.id} className="row compact">
              <p>
                <b dir="auto">{group.title}</b> <StateBadge state={group.state} /> by{" "}
                {group.agent ?? group.author} would mend {counted(finding_ids.length, "problem")}.
              </p>
              <Button
                reason={lacking(kase, "author") ?? barred}
                busy={planning.isPending}
                onClick={() => void include(group)}
              >
                {waiting.length ? "Submit and include it…" : "Include it"}
              </Button>
            </div>
          );
        })}
        <Failure error={planning.error} />
      </div>
    </section>
  );
}
