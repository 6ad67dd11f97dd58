import "./evidence.css";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ArrowDown, ArrowUp, Download, FileCheck } from "lucide-react";
import { useSearchParams } from "react-router";

import type { Schemas } from "../api/client";
import { caseAddress } from "../api/upload";
import { CanvasLink } from "../argument/ElementLink";
import { counted, EVIDENCE, nameOf } from "../argument/words";
import { FirstStep, Step } from "../cases/FirstStep";
import { useOpenCase, type Target } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Empty } from "../controls/Empty";
import { Options } from "../controls/Field";
import { Gradually, Pages } from "../controls/Loading";
import { Segmented } from "../controls/Segmented";
import { useSettled } from "../controls/useSettled";
import { TARGETS } from "../editing/editor";
import { Sheet } from "../shell/Sheet";
import { StatusBadge } from "../status/StatusBadge";
import { FileLink } from "./FileLink";
import { registerQuery, type Sifting } from "./queries";
import { Location, ValidUntil } from "./Record";
import { ResultBadge } from "./Result";

const COLUMNS = {
  name: "Solution",
  location: EVIDENCE.location,
  version: EVIDENCE.version,
  owner: EVIDENCE.owner,
  valid_until: EVIDENCE.valid_until,
};
const SORTS = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

const HOLDINGS = { file: "File", reference: "Reference only", nothing: "Nothing" };
const SOON_DAYS = 90;
const SHOWN = {
  "": "All solutions",
  failed: "Failed",
  unknown: "With an unknown result",
  expired: "Expired",
  soon: `Expiring within ${SOON_DAYS} days`,
  unrecorded: "Without a record",
};

function only(shown: string): Sifting {
  if (shown === "failed" || shown === "unknown") return { result: shown };
  if (shown === "expired") return { expired: true };
  if (shown === "unrecorded") return { recorded: false };
  if (shown !== "soon") return {};
  const end = new Date(Date.now() + SOON_DAYS * 86_400_000);
  return { expired: false, expires_before: end.toISOString().slice(0, 10) };
}

/** The order and the filters are in the address, so they outlast a visit to the canvas. */
export function EvidencePage() {
  const { kase, applied } = useOpenCase();
  const [address, setAddress] = useSearchParams();
  const given = (name: string) => address.get(name) ?? "";
  const change = (changes: Record<string, string>) => {
    const all = Object.entries({ ...Object.fromEntries(address), ...changes });
    setAddress(
      all.filter(([, value]) => value),
      { replace: true },
    );
  };
  const view = applied.length && given("view") === "working" ? "working" : "accepted";
  const sort = SORTS.find((each) => each === given("sort"));
  const descending = given("order") === "descending";
  const query = useSettled(given("words").trim()) || undefined;
  const register = useInfiniteQuery({
    ...registerQuery(kase.id, { view, sort, descending, query, ...only(given("show")) }),
    placeholderData: keepPreviousData,
  });

  const heading = (column: (typeof SORTS)[number]) => {
    const order = column !== sort ? undefined : descending ? "descending" : "ascending";
    const next = { sort: column, order: order === "ascending" ? "descending" : "" };
    return (
      <th key={column} aria-sort={order}>
        <button type="button" onClick={() => change(next)}>
          {COLUMNS[column]} {order === "descending" ? <ArrowDown /> : <ArrowUp />}
        </button>
      </th>
    );
  };
  return (
    <Sheet
      title="Evidence"
      lead="Every solution, with its file and its result. Choose one to see it in the argument and edit its record."
      actions={
        <a
          className="button"
          href={`${caseAddress(kase.id)}/export?format=csv`}
          title="The whole register of the accepted case"
          download
        >
          <Download /> Export CSV
        </a>
      }
    >
      <div className="row register-filters">
        <input
          type="search"
          aria-label="Search the register"
          placeholder="Search by wording, location or owner"
          maxLength={2000}
          value={given("words")}
          onChange={({ target }) => change({ words: target.value })}
        />
        <select
          aria-label="Which solutions"
          value={given("show")}
          onChange={({ target }) => change({ show: target.value })}
        >
          <Options labels={SHOWN} />
        </select>
        <span className="muted" role="status">
          {register.data && counted(register.data.pages[0]?.total ?? 0, "solution")}
        </span>
        {applied.length > 0 && (
          <Segmented
            label="View"
            value={view}
            onChange={(chosen) => change({ view: chosen })}
            options={[
              { value: "accepted", label: TARGETS.accepted },
              { value: "working", label: TARGETS.working },
            ]}
          />
        )}
      </div>
      {register.data?.pages[0]?.view === "working" && (
        <p className="callout advisory">
          This includes changes that nobody has accepted. The CSV export leaves them out.
        </p>
      )}
      {register.data?.pages[0]?.total === 0 &&
      !register.isPlaceholderData &&
      !query &&
      !given("show") ? (
        <NoSolutions view={view} />
      ) : (
        <Pages read={register} empty="No solution matches.">
          {(entries) => (
            <table className="table register">
              <thead>
                <tr>
                  {SORTS.slice(0, 2).map(heading)}
                  <th>Result</th>
                  {SORTS.slice(2).map(heading)}
                  <th>Supports</th>
                </tr>
              </thead>
              <tbody>
                {entries.map((entry) => (
                  <Row key={entry.id} entry={entry} />
                ))}
              </tbody>
            </table>
          )}
        </Pages>
      )}
    </Sheet>
  );
}

function NoSolutions({ view }: { view: Target }) {
  const { kase, applied } = useOpenCase();
  return (
    <Empty icon={<FileCheck />} title="The case has no solutions yet">
      <FirstStep view={view}>
        <p>
          A solution is the evidence for a claim.{" "}
          {lacking(kase, "author")
            ? "Ask an author to add one under each claim that has no other support."
            : "Select a claim in the argument, and add a solution as its child."}
          {view === "accepted" &&
            applied.length > 0 &&
            " Those in the working draft are listed in its own view."}
        </p>
        <Step to="">Go to the argument</Step>
      </FirstStep>
    </Empty>
  );
}

function Row({ entry }: { entry: Schemas["EvidenceEntry"] }) {
  const { location, digest, version, owner, valid_until, file } = entry;
  return (
    <tr>
      <th scope="row">
        <CanvasLink to={{ id: entry.id, kind: "element" }}>{nameOf(entry)}</CanvasLink>
        {entry.text !== entry.name && <small dir="auto">{entry.text}</small>}
        {entry.status !== "supported" && <StatusBadge status={entry.status} />}
      </th>
      <td>
        {file ? <FileLink file={file} /> : <span className="badge">{HOLDINGS[entry.holding]}</span>}
        <div>
          <Location location={location} />
        </div>
        {digest && (
          <code className="muted clipped" title={digest}>
            {digest}
          </code>
        )}
      </td>
      <td>
        <ResultBadge of={entry} />
        <small dir="auto">{entry.summary}</small>
        {entry.criterion && (
          <code className="muted clipped" title={entry.criterion}>
            {entry.criterion}
          </code>
        )}
      </td>
      <td>{version}</td>
      <td>{owner}</td>
      <td>
        <ValidUntil until={valid_until} expired={entry.expired} />
      </td>
      <td>
        <div className="names">
          <Gradually items={entry.supports} step={8}>
            {(claims) =>
              claims.map((claim) => (
                <span key={claim.id} className="row compact">
                  <CanvasLink to={{ id: claim.id, kind: "element" }} className="chip">
                    {nameOf(claim)}
                  </CanvasLink>
                  <StatusBadge status={claim.status} />
                </span>
              ))
            }
          </Gradually>
        </div>
      </td>
    </tr>
  );
}
