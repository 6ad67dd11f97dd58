/** What an evidence record has said in each accepted version. */
import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Schemas } from "../api/client";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Pages } from "../controls/Loading";
import { When } from "../controls/When";
import { FileLink } from "./FileLink";
import { pointsOf, scale } from "./plotting";
import { issuesQuery } from "./queries";
import { Location } from "./Record";
import { ResultBadge, resultOf } from "./Result";

type Issue = Schemas["Issue"];
const IN_STRIP = 30;
const MARKS = { passed: "✓", failed: "✕", unknown: "?" };

/** The latest results at a glance, and the way to them all. */
export function Issues({ id, name }: { id: string; name: string }) {
  const read = useInfiniteQuery(issuesQuery(useOpenCase().kase.id, id));
  const [open, setOpen] = useState(false);
  const first = read.data?.pages[0];
  if (!first?.total) return null;
  return (
    <div className="issues">
      {pointsOf(first.items).length ? (
        <Plot issues={first.items} />
      ) : (
        <Strip issues={first.items} />
      )}
      <button type="button" className="text-button" onClick={() => setOpen(true)}>
        {counted(first.total, "accepted issue")}
      </button>
      {open && (
        <Dialog title={`Issues of ${name}`} wide onClose={() => setOpen(false)}>
          <div className="file-view" tabIndex={0} role="region" aria-label="Issues" data-autofocus>
            <Pages read={read} empty="">
              {(issues) => (
                <>
                  <Plot issues={issues} />
                  <Table issues={issues} />
                </>
              )}
            </Pages>
          </div>
          <div className="form-actions">
            <Button onClick={() => setOpen(false)}>Close</Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

function Strip({ issues }: { issues: Issue[] }) {
  const judged = issues.filter(resultOf).slice(0, IN_STRIP).reverse();
  if (judged.length < 2) return null;
  return (
    <ol className="result-strip" aria-label="Results, the latest last">
      {judged.map((issue) => {
        const result = resultOf(issue) ?? "unknown";
        const told = `Version ${issue.accepted_version}: ${result}. ${issue.summary}`;
        return (
          <li key={issue.accepted_version} data-result={result} title={told}>
            <span aria-hidden>{MARKS[result]}</span>
            <span className="unseen">{told}</span>
          </li>
        );
      })}
    </ol>
  );
}

const [WIDTH, HEIGHT, LEFT, EDGE] = [300, 96, 44, 10];
const SHORT = new Intl.NumberFormat(undefined, {
  maximumSignificantDigits: 4,
  notation: "compact",
});

function Plot({ issues }: { issues: Issue[] }) {
  const points = pointsOf(issues);
  const latest = points.at(-1);
  if (!latest) return null;
  const values = points.flatMap(({ value, threshold }) => [value, threshold]);
  // Evenly, and not by time: runs come in bursts, and none may hide behind another.
  const x = scale([0, points.length - 1], LEFT + EDGE, WIDTH - EDGE);
  const y = scale(values, HEIGHT - EDGE, EDGE);
  const ends = [Math.min(...values), Math.max(...values)];
  const labelled = [
    latest.threshold,
    ...ends.filter((each) => Math.abs(y(each) - y(latest.threshold)) > 12),
  ];
  const failed = points.filter(({ issue }) => resultOf(issue) === "failed").length;
  const steps = points.map(({ threshold }, n) => `V${y(threshold)}H${x(n)}`).join("");
  return (
    <figure className="metric-plot">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`${counted(points.length, "value")}, of which ${failed} failed. The latest is ${latest.value}, against ${latest.threshold}.`}
      >
        {labelled.map((value) => (
          <text key={value} x={LEFT - 4} y={y(value)}>
            {SHORT.format(value)}
          </text>
        ))}
        <path
          className="threshold"
          d={`M${LEFT} ${y(points[0]?.threshold ?? 0)}${steps}H${WIDTH}`}
        />
        <polyline points={points.map(({ value }, n) => `${x(n)},${y(value)}`).join(" ")} />
        {points.map(({ issue, value }, n) => (
          <path
            key={issue.accepted_version}
            data-result={resultOf(issue)}
            d={`M${x(n)} ${y(value)}${resultOf(issue) === "passed" ? "h0" : "m-3-3l6 6m0-6l-6 6"}`}
          >
            <title>{`Version ${issue.accepted_version}: ${issue.summary}`}</title>
          </path>
        ))}
      </svg>
      <figcaption className="muted">
        Each result since <When at={points[0]?.issue.at ?? ""} />. The dashed line is the threshold.
      </figcaption>
    </figure>
  );
}

function Table({ issues }: { issues: Issue[] }) {
  return (
    <table className="table">
      <thead>
        <tr>
          <th>Accepted</th>
          <th>File</th>
          <th>Result</th>
        </tr>
      </thead>
      <tbody>
        {issues.map((issue) => (
          <tr key={issue.accepted_version}>
            <th scope="row">
              Version {issue.accepted_version}
              <small>
                <When at={issue.at} />
              </small>
            </th>
            <td>
              {issue.file ? <FileLink file={issue.file} /> : <Location location={issue.location} />}
              <small>
                {[issue.version && `Issue ${issue.version}`, !issue.file && "No file"]
                  .filter(Boolean)
                  .join(". ")}
              </small>
            </td>
            <td>
              <ResultBadge of={issue} /> <bdi>{issue.summary}</bdi>
              {issue.criterion && (
                <small>
                  <code>{issue.criterion}</code>
                </small>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
