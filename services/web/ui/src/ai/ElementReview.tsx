import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";

import type { ElementDetail } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { When } from "../controls/When";
import { Part } from "../inspector/Parts";
import { Opinions, Progress, RunBadge } from "./RunParts";
import { endedRunQuery, isRunning, latestRunsQuery, runAddress, type Run } from "./runs";
import { previewAddress, type Scope } from "./scope";

// A review of a neighbour may speak of this element too, which only its findings can tell.
const MOST_OF_OTHERS = 10;
const MOST_OF_ITS_OWN = 20;

/** The runs that may have something to say of an element: none before its last whole review. */
function runsAbout(id: string, own: Run[], latest: Run[]): Run[] {
  const others = latest.filter((run) => !run.elements.includes(id) && !isRunning(run));
  const runs = [...own, ...others].sort(
    (a, b) => Date.parse(b.started_at) - Date.parse(a.started_at),
  );
  const last = runs.findIndex((run) => run.state === "completed" && run.elements.includes(id));
  return runs.slice(0, last < 0 ? undefined : last + 1);
}

/** The inspector's section on AI review. */
export function ElementReview({ element }: { element: ElementDetail }) {
  const { kase } = useOpenCase();
  const navigate = useNavigate();
  const shown = !lacking(kase, "viewer") && !["module", "other"].includes(element.role);
  const own = useQuery({
    ...latestRunsQuery(kase.id, MOST_OF_ITS_OWN, element.id),
    enabled: shown,
  });
  const latest = useQuery({ ...latestRunsQuery(kase.id, MOST_OF_OTHERS), enabled: shown });
  if (!shown) return null;
  const removed = element.change === "removed" ? "The draft removes this." : null;
  const start = (label: string, scope: Scope) => (
    <Button
      reason={lacking(kase, "author") ?? removed}
      onClick={() => void navigate(previewAddress(kase.id, scope))}
    >
      {label}
    </Button>
  );
  return (
    <Part title="AI review">
      <Failure error={own.error ?? latest.error} />
      {runsAbout(element.id, own.data ?? [], latest.data ?? []).map((run) =>
        isRunning(run) ? (
          <Progress key={run.id} run={run} />
        ) : (
          <Said key={run.id} run={run} element={element} />
        ),
      )}
      <div className="row compact">
        {start("Review this…", { elements: [element.id] })}
        {element.children_total > 0 && start("With all below…", { subtree: element.id })}
      </div>
    </Part>
  );
}

function Said({ run, element }: { run: Run; element: ElementDetail }) {
  const { kase } = useOpenCase();
  const read = useQuery(endedRunQuery(kase.id, run.id));
  const reviewed = run.elements.includes(element.id);
  if (!read.data) return reviewed && <Failure error={read.error} />;
  const findings = read.data.findings.filter((each) => each.elements.includes(element.id));
  if (!findings.length && !reviewed) return null;
  const changed = element.provenance.some(({ at }) => new Date(at) > new Date(run.started_at));
  return (
    <div className="run-said">
      <p className="muted">
        <Link to={runAddress(kase.id, run.id)}>
          <When at={run.started_at} />
        </Link>{" "}
        · {run.provider.model} {run.state !== "completed" && <RunBadge run={run} />}{" "}
        {changed && <span className="badge changed">Element changed since</span>}
      </p>
      {!findings.length && run.state === "completed" && <p>No findings.</p>}
      <Opinions findings={findings} about={element.id} />
    </div>
  );
}
