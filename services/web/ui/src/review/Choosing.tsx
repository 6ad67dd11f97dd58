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

// Each open group reads its changes again at every revision.
const MOST_OPEN = 8;

/** The active groups, and the choice of those to promote. */
export function Choosing({ findings }: { findings: Finding[] }) {
  const { kase, groups } = useOpenCase();
  const planning = usePlanning();
  // A group that arrives later is never chosen unseen.
  const [ticked, setTicked] = useState<string[]>([]);
  const active = groups.filter(isActive);
  const ready = active.filter((group) => group.state === "ready");
  const chosen = ready.filter((group) => ticked.includes(group.id));
  const needed = neededBy(chosen, active);
  const unready = needed.filter((group) => group.state !== "ready");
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
        setTicked(target.checked ? [...ticked, group.id] : ticked.filter((id) => id !== group.id))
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
          onClick={() => setTicked(ready.map((group) => group.id))}
        >
          Choose all that are ready
        </Button>
      }
    >
      <Gradually items={active} step={50}>
        {(shown) =>
          shown.map((group, index) => (
            <GroupCard
              key={group.id}
              group={group}
              among={active}
              findings={findings.filter((finding) => finding.groups.includes(group.id))}
              chooser={chooser(group)}
              startsOpen={index < MOST_OPEN}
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
