import { useState } from "react";

import type { Finding, Group } from "../api/types";
import { counted, listed } from "../argument/words";
import { isActive, useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Gradually } from "../controls/Loading";
import { Section } from "../shell/Sheet";
import { neededBy } from "./dependencies";
import { GroupCard } from "./GroupCard";
import { quoted } from "./GroupDialogs";
import { usePlanning } from "./usePlanning";

/** A group that arrives later, or changes once it is ticked, is never chosen unseen. */
const tickOf = ({ id, revision }: Group) => `${id} ${revision}`;

/** The active groups, and the choice of those to promote. */
export function Choosing({ findings }: { findings: { all: Finding[]; conflicts: Finding[] } }) {
  const { kase, groups } = useOpenCase();
  const planning = usePlanning();
  const [ticked, setTicked] = useState<string[]>([]);
  const active = groups.filter(isActive);
  const ready = active.filter((group) => group.state === "ready");
  const chosen = ready.filter((group) => ticked.includes(tickOf(group)));
  const needed = neededBy(chosen, active);
  const unready = needed.filter((group) => group.state !== "ready");
  const inProgress = active.filter((group) => group.state === "building" && group.operation_count);
  const barred = lacking(kase, "author");

  const chooser = (group: Group) => (
    <input
      type="checkbox"
      aria-label={`Choose ${group.title}`}
      title={barred ?? (group.state === "ready" ? undefined : "It has not been submitted yet.")}
      checked={chosen.includes(group)}
      disabled={barred !== null || group.state !== "ready"}
      ref={(box) => {
        if (box) box.indeterminate = needed.includes(group);
      }}
      onChange={({ target }) =>
        setTicked(
          (target.checked ? [...chosen, group] : chosen.filter((g) => g !== group)).map(tickOf),
        )
      }
    />
  );
  const unsubmitted = unready.length ? `${listed(quoted(unready))} must be submitted first.` : null;
  return (
    <Section
      title="Groups"
      actions={
        <Button
          reason={barred ?? (ready.length ? null : "No group has been submitted.")}
          onClick={() => setTicked(ready.map(tickOf))}
        >
          Choose all that are ready
        </Button>
      }
    >
      <Gradually items={active} step={50}>
        {(shown) =>
          shown.map((group) => (
            <GroupCard
              key={group.id}
              group={group}
              among={active}
              findings={findings}
              chooser={chooser(group)}
            />
          ))
        }
      </Gradually>
      <div className="card decision">
        <Failure error={planning.error} />
        <div role="status">
          <strong>
            {chosen.length
              ? `${counted(chosen.length + needed.length, "group")} to promote`
              : "Choose the groups to promote"}
          </strong>
          <p className="muted">
            {needed.length
              ? `Your choice needs ${listed(quoted(needed))} too. ${unsubmitted ?? ""}`
              : chosen.length && inProgress.length
                ? `Not submitted, and so left out: ${listed(quoted(inProgress))}.`
                : "The rest stay in the draft. Nothing changes until a plan is approved."}
          </p>
        </div>
        <Button
          look="primary"
          reason={barred ?? (chosen.length ? unsubmitted : "Choose a group first.")}
          busy={planning.isPending}
          onClick={() => planning.mutate({ groups: chosen.map((group) => group.id) })}
        >
          Make a plan
        </Button>
      </div>
    </Section>
  );
}
