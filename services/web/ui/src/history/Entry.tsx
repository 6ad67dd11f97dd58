import { Undo2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import type { AuditEntry, EntrySummary } from "../api/types";
import { Author } from "../argument/Badges";
import { Digest } from "../argument/Digest";
import { ReportButton } from "../baselines/Report";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Disclosure } from "../controls/Disclosure";
import { Loaded, ShowAll } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { When } from "../controls/When";
import { PlanRevert } from "../review/PlanRevert";
import { StatusAt } from "../status/CaseStatus";
import { Admitted } from "./Admitted";
import { Export } from "./Export";
import { approvalOf, hasMore, Particulars, summaryOf } from "./Particulars";
import { useWholeEntry } from "./queries";
import { Reverted } from "./Reverted";

// The server opens a whole version to tell its status, so older ones wait until they are asked for.
const RECENT = 5;

export function Entry({ summary }: { summary: EntrySummary }) {
  const { kase } = useOpenCase();
  const [asked, setAsked] = useState(false);
  const whole = useWholeEntry(summary, asked);
  const entry = asked && whole.data ? { ...summary, ...whole.data, abridged: false } : summary;
  const { version } = entry;
  return (
    <li
      className={version ? undefined : "minor"}
      aria-label={version ? `Version ${version}` : undefined}
    >
      <div className="entry-head">
        {version && (
          <span className={version === kase.accepted_version ? "badge ready" : "badge"}>
            Version {version}
          </span>
        )}
        <bdi className={summary.undone_in ? "undone" : undefined}>{summaryOf(entry)}</bdi>
      </div>
      {summary.undone_in && (
        <p>
          <span className="badge removed">
            <Undo2 /> Undone by the revert in version {summary.undone_in}
          </span>
        </p>
      )}
      <p className="muted">
        {approvalOf(entry)} · <When at={entry.at} />
      </p>
      {!version && <Particulars entry={entry} />}
      <Reverted entry={entry} />
      {version && <Admitted entry={entry} />}
      {hasMore(entry) && <ShowAll read={whole} onAsk={() => setAsked(true)} />}
      {version && (
        <StatusAt moment={{ version }} eager={version > kase.accepted_version - RECENT} />
      )}
      {version && <VersionActions version={version} />}
      {version && (
        <Disclosure summary={entry.approver ? "Groups and receipt" : "Digests"}>
          <WholeRecord summary={summary} />
        </Disclosure>
      )}
    </li>
  );
}

function VersionActions({ version }: { version: number }) {
  const { kase } = useOpenCase();
  const ask = useAsk();
  return (
    <div className="row compact">
      {version > 1 && (
        <Link className="button" to={`?from=${version - 1}&to=${version}`} state="compare" replace>
          Changes
        </Link>
      )}
      <ReportButton version={version} />
      <Button onClick={() => void ask((close) => <Export version={version} onClose={close} />)}>
        Export…
      </Button>
      {version !== kase.accepted_version && (
        <Button
          reason={lacking(kase, "author")}
          onClick={() => void ask((close) => <PlanRevert version={version} onClose={close} />)}
        >
          Revert to this…
        </Button>
      )}
    </div>
  );
}

function WholeRecord({ summary }: { summary: EntrySummary }) {
  return <Loaded read={useWholeEntry(summary)}>{(entry) => <Record entry={entry} />}</Loaded>;
}

function Record({ entry }: { entry: AuditEntry }) {
  return (
    <dl className="facts digests">
      {entry.groups.map((group) => (
        <div key={group.id}>
          <dt>Group</dt>
          <dd>
            <b>{group.title}</b>
            <p className="muted">
              <Author of={group} />
            </p>
            <p className="prose" dir="auto">
              {group.rationale || group.summary}
            </p>
          </dd>
        </div>
      ))}
      <Digest label="File" value={entry.result_digest} />
      <Digest label="Plan" value={entry.plan_digest} />
      <Digest label="Signing key" value={entry.receipt?.key_id} />
      <Digest label="Signature" value={entry.receipt?.signature} />
      <Digest label="Log entry" value={entry.hash} />
    </dl>
  );
}
