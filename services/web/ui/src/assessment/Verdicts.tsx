/** Verdicts beside what they are about. */
import "./assessment.css";

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { ChangeList } from "../argument/ChangeList";
import { useOpenCase } from "../cases/openCase";
import { Disclosure } from "../controls/Disclosure";
import { Failure } from "../controls/Failure";
import { Pages } from "../controls/Loading";
import { When } from "../controls/When";
import { Part } from "../inspector/Parts";
import { lapseQuery, verdictsQuery, type Verdict } from "./queries";
import { tallyInWords, VerdictBadge } from "./VerdictBadge";

export function VerdictList({ verdicts, opened }: { verdicts: Verdict[]; opened?: string }) {
  return (
    <ul className="verdicts">
      {verdicts.map((each) => (
        <li key={each.id}>
          <div className="row compact">
            <VerdictBadge {...each} /> <b>{each.assessor}</b>
            <small className="muted">
              on version {each.version} · <When at={each.given_at} />
            </small>
          </div>
          <p className="prose" dir="auto">
            {each.note}
          </p>
          {each.state === "lapsed" && (
            <Disclosure summary="What changed since" startsOpen={each.id === opened}>
              <Lapse id={each.id} />
            </Disclosure>
          )}
        </li>
      ))}
    </ul>
  );
}

function Lapse({ id }: { id: string }) {
  const read = useInfiniteQuery(lapseQuery(useOpenCase().kase.id, id));
  return (
    <Pages
      read={read}
      empty="The wording is the same, but the file has other faults under this claim."
    >
      {(changes) => <ChangeList changes={changes} />}
    </Pages>
  );
}

export function VerdictsPart({ id }: { id: string }) {
  const { kase } = useOpenCase();
  const read = useQuery(verdictsQuery(kase.id, id));
  if (!read.data?.items.length && !read.error) return null;
  const link = <Link to={`/cases/${kase.id}/assessment?claim=${id}`}>Open</Link>;
  return (
    <Part title="Verdicts on the accepted case" action={link}>
      <VerdictList verdicts={read.data?.items ?? []} />
      <Failure error={read.error} />
    </Part>
  );
}

/** One line, for beside the status. */
export function TallyLine() {
  const { kase } = useOpenCase();
  const read = useQuery(verdictsQuery(kase.id));
  if (!read.data?.total) return <Failure error={read.error} />;
  return (
    <p>
      <Link to={`/cases/${kase.id}/assessment`}>Assessors’ verdicts</Link> on the accepted claims:{" "}
      {tallyInWords(read.data.tally)}.
    </p>
  );
}
