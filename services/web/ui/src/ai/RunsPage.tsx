import { useInfiniteQuery } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { Link, useNavigate } from "react-router";

import { counted } from "../argument/words";
import { FirstStep, Step } from "../cases/FirstStep";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { Loaded, NextPage } from "../controls/Loading";
import { When } from "../controls/When";
import { Sheet } from "../shell/Sheet";
import { Obstacles } from "./Obstacles";
import { RunBadge } from "./RunParts";
import { answered, isRunning, runAddress, runsQuery, type Run } from "./runs";
import { previewAddress } from "./scope";

export function RunsPage() {
  const { kase, applied } = useOpenCase();
  const navigate = useNavigate();
  const runs = useInfiniteQuery(runsQuery(kase.id));
  const unchanged = applied.length ? null : "The draft has changed nothing.";
  return (
    <Sheet
      title="AI review"
      lead="A model reads the working draft against the guidelines. Its findings are opinions."
      actions={
        <Button
          look="primary"
          reason={lacking(kase, "author") ?? unchanged}
          onClick={() => void navigate(previewAddress(kase.id, { changed: true }))}
        >
          <Sparkles /> Review what the draft changed…
        </Button>
      }
    >
      <Obstacles>{null}</Obstacles>
      <Loaded read={runs}>
        {({ pages }) =>
          pages[0]?.total ? (
            <>
              <RunTable runs={pages.flatMap(({ items }) => items)} />
              <NextPage read={runs} />
            </>
          ) : (
            <Empty icon={<Sparkles />} title="Nothing has been reviewed yet">
              <FirstStep view="working">
                {lacking(kase, "author") ? (
                  <p>An author starts a review, and its findings are then listed here.</p>
                ) : (
                  <>
                    <p>To review one element or a branch, select it in the argument.</p>
                    <Step to="">Go to the argument</Step>
                  </>
                )}
              </FirstStep>
            </Empty>
          )
        }
      </Loaded>
    </Sheet>
  );
}

function RunTable({ runs }: { runs: Run[] }) {
  const { kase } = useOpenCase();
  return (
    <table className="table">
      <thead>
        <tr>
          <th>Started</th>
          <th>State</th>
          <th>Reviewed</th>
          <th>Suggestions</th>
          <th>Model</th>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr key={run.id}>
            <th scope="row">
              <Link to={runAddress(kase.id, run.id)}>
                <When at={run.started_at} />
              </Link>
              <small>by {run.initiator}</small>
            </th>
            <td className="whole">
              <RunBadge run={run} />
              {isRunning(run) && ` ${answered(run)} of ${run.requests_total}`}
            </td>
            <td>
              {counted(run.elements.length, "element")}
              {run.includes_draft && <span className="muted">, with unaccepted content</span>}
            </td>
            <td>{run.groups.length || <span className="muted">None</span>}</td>
            <td>{run.provider.model}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
