/** The fields of an evidence record. */
import { useQuery } from "@tanstack/react-query";
import { CalendarX } from "lucide-react";

import type { Schemas } from "../api/client";
import { EVIDENCE } from "../argument/words";
import { useLens } from "../workbench/place";
import { expiredQuery } from "./queries";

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

export function RecordFacts({ id, record }: { id: string; record: Schemas["EvidenceView"] }) {
  const { caseId, view } = useLens();
  const expired = useQuery({
    ...expiredQuery(caseId, view === "accepted" ? view : "working", id),
    enabled: record.valid_until !== "",
  });
  const shown = {
    ...record,
    location: <Location location={record.location} />,
    valid_until: <ValidUntil until={record.valid_until} expired={expired.data ?? false} />,
    digest: <code>{record.digest}</code>,
  };
  return (
    <dl className="facts">
      {(Object.keys(EVIDENCE) as (keyof typeof EVIDENCE)[])
        .filter((key) => record[key])
        .map((key) => (
          <div key={key}>
            <dt>{EVIDENCE[key]}</dt>
            <dd>{shown[key]}</dd>
          </div>
        ))}
    </dl>
  );
}
