import { useQuery } from "@tanstack/react-query";
import { CircleAlert, CircleSlash, TriangleAlert } from "lucide-react";
import { Link, useParams } from "react-router";

import { ElementNames } from "../argument/ElementLink";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Disclosure } from "../controls/Disclosure";
import { Gradually, Loaded } from "../controls/Loading";
import { When } from "../controls/When";
import { plainly } from "../refusals/plainly";
import { useGroupNaming } from "../review/queries";
import { Section, Sheet } from "../shell/Sheet";
import { Opinions, Progress, RunBadge } from "./RunParts";
import { canRetry, isRunning, PASSES, runQuery, type RunDetail } from "./runs";
import { previewAddress } from "./scope";

export function RunPage() {
  const { kase } = useOpenCase();
  const { runId = "" } = useParams();
  const run = useQuery(runQuery(kase.id, runId));
  const actions = (
    <>
      <Link className="button" to={`/cases/${kase.id}/ai-review`}>
        All runs
      </Link>
      {run.data && canRetry(run.data) && !lacking(kase, "author") && (
        <Link className="button" to={previewAddress(kase.id, { retry: run.data.id })}>
          Retry {counted(run.data.unanswered.length, "failed request")}…
        </Link>
      )}
      {run.data && !isRunning(run.data) && !lacking(kase, "author") && (
        <Link className="button" to={previewAddress(kase.id, { elements: run.data.elements })}>
          Review again…
        </Link>
      )}
      {Boolean(run.data?.groups.length) && (
        <Link className="button primary" to={`/cases/${kase.id}/review`}>
          Decide on its suggestions
        </Link>
      )}
    </>
  );
  return (
    <Sheet title="AI review run" actions={actions}>
      <Loaded read={run}>
        {(read) => (
          <>
            <Standing run={read} />
            <Findings run={read} />
            <Failures run={read} />
            <Dropped run={read} />
          </>
        )}
      </Loaded>
    </Sheet>
  );
}

function Standing({ run }: { run: RunDetail }) {
  const failed = run.state === "failed";
  return (
    <section className="card stack" aria-label="The run">
      <p role="status">
        <RunBadge run={run} /> {counted(run.findings.length, "finding")}
        {isRunning(run) ? " so far" : `, ${counted(run.groups.length, "suggestion")} staged`}
      </p>
      {isRunning(run) && <Progress run={run} />}
      {run.detail && (
        <div className={failed ? "callout problem" : "callout advisory"}>
          {failed ? <CircleAlert /> : <TriangleAlert />}
          <div>
            <p>{run.detail}</p>
            <p className="next-action">{run.next_action}</p>
          </div>
        </div>
      )}
      <dl className="facts">
        <div>
          <dt>Started</dt>
          <dd>
            <When at={run.started_at} />, by {run.initiator}
          </dd>
        </div>
        <div>
          <dt>Model</dt>
          <dd>
            {run.provider.model}, at {run.provider.base_url}
          </dd>
        </div>
        <div>
          <dt>Content</dt>
          <dd>{run.includes_draft ? "Included unaccepted draft content" : "All accepted"}</dd>
        </div>
        <div>
          <dt>Elements</dt>
          <dd>
            <ElementNames ids={run.elements} />
          </dd>
        </div>
      </dl>
    </section>
  );
}

function Findings({ run }: { run: RunDetail }) {
  // Only a whole review can be said to have found nothing.
  if (!run.findings.length && run.state !== "completed") return null;
  return (
    <Section title="Findings" lead="The model’s opinions. Nothing has checked them.">
      {run.findings.length ? (
        <div className="card flush">
          <Opinions findings={run.findings} />
        </div>
      ) : (
        <p className="card nothing">None. That does not show that the argument is sound.</p>
      )}
    </Section>
  );
}

function Failures({ run }: { run: RunDetail }) {
  if (!run.failures.length) return null;
  return (
    <Section title="Requests that failed" lead="What they asked was not reviewed.">
      <div className="card flush">
        <Gradually items={run.failures} step={20}>
          {(shown) => (
            <ul className="findings">
              {shown.map((failure) => (
                <li key={failure.element + failure.review_pass} className="problem">
                  <CircleAlert />
                  <div>
                    <p>
                      {failure.detail}{" "}
                      {failure.next_action !== run.next_action && <b>{failure.next_action}</b>}
                    </p>
                    <div className="finding-facts">
                      <ElementNames ids={[failure.element]} /> {PASSES[failure.review_pass]}
                    </div>
                  </div>
                </li>
              ))}
            </ul>
          )}
        </Gradually>
      </div>
    </Section>
  );
}

function Dropped({ run }: { run: RunDetail }) {
  // A reason may name a group that has been accepted or rejected.
  const named = useGroupNaming(run.dropped.map(({ reason }) => reason));
  if (!run.dropped.length) return null;
  return (
    <Section title="Dropped" lead="Parts of the model’s answers that were not used.">
      <div className="card flush">
        <Gradually items={run.dropped} step={20}>
          {(shown) => (
            <ul className="findings dropped">
              {shown.map((each, index) => (
                <li key={index}>
                  <CircleSlash />
                  <div>
                    <p>
                      <b>A {each.what}.</b> {named(plainly(each.reason))}
                    </p>
                    <div className="finding-facts">
                      <ElementNames ids={[each.element]} /> {PASSES[each.review_pass]}
                    </div>
                    <Disclosure summary="What the model gave">
                      <pre className="quoted prose">{each.given}</pre>
                    </Disclosure>
                  </div>
                </li>
              ))}
            </ul>
          )}
        </Gradually>
      </div>
    </Section>
  );
}
