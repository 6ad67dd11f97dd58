/** The fields of an evidence record. */
import { useQuery } from "@tanstack/react-query";
import { CalendarX } from "lucide-react";

import type { ElementDetail, EvidenceRecord } from "../api/types";
import { EVIDENCE } from "../argument/words";
import { Failure } from "../controls/Failure";
import { useLens } from "../workbench/place";
import { FileLink } from "./FileLink";
import { entryQuery } from "./queries";
import { ResultBadge, resultOf } from "./Result";

/** Anyone who can stage writes these, so nothing but a web address is ever a link. */
export function Location({ location }: { location: string }) {
  if (!/^https?:\/\/\S+$/i.test(location)) return <bdi>{location}</bdi>;
  return (
    <a href={location} target="_blank" rel="noreferrer">
      {location}
    </a>
  );
}

export function ValidUntil({ until, expired }: { until: string; expired: boolean }) {
  return (
    <span className="row compact">
      <bdi>{until}</bdi>
      {expired && (
        <span className="badge problem">
          <CalendarX /> Expired
        </span>
      )}
    </span>
  );
}

/** In this order. The others are part of one of these, or only for programs. */
const FACTS = [
  "result",
  "criterion",
  "location",
  "version",
  "owner",
  "fresh_for",
  "valid_until",
  "tests_lost",
  "digest",
] as const;

export function RecordFacts({ of, record }: { of: ElementDetail; record: EvidenceRecord }) {
  const { caseId, view } = useLens();
  const isAccepted = view === "accepted" || of.change === "removed";
  const read = useQuery(entryQuery(caseId, isAccepted ? "accepted" : "working", of.id));
  // The two are read apart, and a file must never stand beside another's digest.
  const entry = read.data?.digest === record.digest ? read.data : undefined;
  const shown = {
    ...record,
    result: (
      <>
        <ResultBadge of={record} /> <bdi>{record.summary}</bdi>
      </>
    ),
    criterion: <code>{record.criterion}</code>,
    location: <Location location={record.location} />,
    valid_until: <ValidUntil until={record.valid_until} expired={entry?.expired ?? false} />,
    digest: <code>{record.digest}</code>,
  };
  return (
    <dl className="facts">
      <div>
        <dt>File</dt>
        <dd>
          {entry?.file && <FileLink file={entry.file} />}
          {entry && !entry.file && <span className="muted">None is attached.</span>}
          <Failure error={read.error} />
        </dd>
      </div>
      {FACTS.filter((key) => (key === "result" ? resultOf(record) : record[key])).map((key) => (
        <div key={key}>
          <dt>{EVIDENCE[key]}</dt>
          <dd>{shown[key]}</dd>
        </div>
      ))}
    </dl>
  );
}
