/** What a run's page, the list of runs and the inspector have alike. */
import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { Link } from "react-router";

import { useMe } from "../account/Session";
import { answer, api, type Schemas } from "../api/client";
import { CASE } from "../api/queries";
import type { Group } from "../api/types";
import { StateBadge } from "../argument/Badges";
import { ElementNames } from "../argument/ElementLink";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Gradually } from "../controls/Loading";
import { notifyFailure } from "../controls/Notices";
import { GuidelineLink } from "../guidelines/GuidelineLink";
import { useGroups } from "../review/queries";
import { answered, refreshRuns, runAddress, type Run } from "./runs";
import "./ai.css";

const STATES: Record<Run["state"], [name: string, look: string]> = {
  running: ["Running", "building"],
  completed: ["Completed", "ready"],
  incomplete: ["Incomplete", "advisory"],
  failed: ["Failed", "problem"],
  stale: ["Out of date", "advisory"],
  cancelled: ["Cancelled", ""],
};

export function RunBadge({ run }: { run: Run }) {
  const [name, look] = STATES[run.state];
  return <span className={`badge ${look}`}>{name}</span>;
}

export function Progress({ run }: { run: Run }) {
  const { kase } = useOpenCase();
  const mine = run.initiator === useMe().username;
  const params = { path: { case_id: kase.id, review_id: run.id } };
  const cancelling = useMutation({
    mutationFn: () => answer(api.POST(`${CASE}/reviews/{review_id}/cancel`, { params })),
    onSuccess: () => refreshRuns(kase.id),
    onError: notifyFailure,
  });
  const others = lacking(kase, "approver") && `Only ${run.initiator} or an approver cancels this.`;
  return (
    <div className="run-progress">
      <label>
        {answered(run)} of {counted(run.requests_total, "request")} answered
        {run.requests_done > answered(run) && `, ${run.requests_done - answered(run)} failed`}
        <progress value={run.requests_done} max={run.requests_total} />
      </label>
      <Button
        reason={lacking(kase, "author") ?? (mine ? null : others)}
        busy={cancelling.isPending}
        onClick={() => cancelling.mutate()}
      >
        Cancel review
      </Button>
    </div>
  );
}

type Opinion = Schemas["ReviewFinding"];

/** A model's findings. `about` is the element that is shown already. */
export function Opinions({ findings, about }: { findings: Opinion[]; about?: string }) {
  const suggested = useGroups(findings.flatMap((finding) => finding.groups));
  return (
    <Gradually items={findings} step={50}>
      {(shown) => (
        <ul className="findings opinions">
          {shown.map((finding) => (
            <li key={finding.id}>
              <Sparkles />
              <div>
                <p className="prose" dir="auto">
                  {finding.message}
                </p>
                <div className="finding-facts">
                  <GuidelineLink id={finding.guideline} />
                  {!about && <ElementNames ids={finding.elements} />}
                  {suggested
                    .filter(({ id }) => finding.groups.includes(id))
                    .map((group) => (
                      <SuggestionState key={group.id} group={group} />
                    ))}
                </div>
              </div>
            </li>
          ))}
        </ul>
      )}
    </Gradually>
  );
}

function SuggestionState({ group }: { group: Group }) {
  const { kase } = useOpenCase();
  return (
    <span>
      {group.state === "promoted" ? (
        "Suggestion"
      ) : (
        <Link to={`/cases/${kase.id}/review`}>Suggestion</Link>
      )}{" "}
      <StateBadge state={group.state} />
    </span>
  );
}

/** Stands for a suggestion's summary, which says the same with ids. */
export function SuggestedBy({ group, runId }: { group: Group; runId: string }) {
  const { kase } = useOpenCase();
  return (
    <p className="muted">
      Suggested {group.guideline && "under "}
      {group.guideline && <GuidelineLink id={group.guideline} />} by {group.model}, in{" "}
      <Link to={runAddress(kase.id, runId)}>this run</Link>.
    </p>
  );
}
