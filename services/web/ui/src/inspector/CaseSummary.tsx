import { useQuery } from "@tanstack/react-query";

import { overviewQuery } from "../api/queries";
import { Author, StateBadge } from "../argument/Badges";
import { counted, DIALECTS } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Disclosure } from "../controls/Disclosure";
import { Loaded } from "../controls/Loading";
import { Warnings } from "../controls/Warnings";
import type { Editor } from "../editing/editor";
import { FrontMatterPart } from "../editing/FrontMatter";
import { EvenSo } from "../status/CaseStatus";
import { useStatus } from "../status/queries";
import { lineOf, Lines } from "../workbench/Lines";
import { useLens } from "../workbench/place";
import { Part } from "./Parts";

const MOST_GROUPS = 10;
const MOST_CLAIMS = 10;

/** The inspector while nothing is selected. */
export function CaseSummary({ editor }: { editor: Editor }) {
  const { kase, applied } = useOpenCase();
  const lens = useLens();
  // The same counts as everywhere else: without what the draft has removed.
  const view = lens.view === "accepted" ? "accepted" : "working";
  const overview = useQuery(overviewQuery({ ...lens, view }));
  const status = useStatus(view).data;
  const tops = status?.top_claims.slice(0, MOST_CLAIMS) ?? [];
  return (
    <>
      <header className="inspector-head">
        <h2>{kase.name}</h2>
        <p className="muted">Select an element or a link to inspect or edit it.</p>
      </header>
      {status && tops.length > 0 && (
        <Part title={tops.length > 1 ? "Top claims, the worst first" : "Top claim"}>
          <Lines lines={tops.map(lineOf)} />
          {status.top_claim_count > tops.length && (
            <p className="muted">
              And {counted(status.top_claim_count - tops.length, "other")}, under Status.
            </p>
          )}
        </Part>
      )}
      <Loaded read={overview}>
        {({ element_count, link_count, module_count, finding_counts }) => (
          <Part title={view === "accepted" ? "Accepted case" : "Working draft"}>
            <p>
              {counted(element_count, "element")} and {counted(link_count, "link")} in{" "}
              {counted(module_count, "module")}
            </p>
            <p>
              {counted(finding_counts.problems, "problem")}
              {finding_counts.new_problems > 0 && ` (${finding_counts.new_problems} new)`} and{" "}
              {counted(finding_counts.advisories, "advisory", "advisories")}.{" "}
              {!finding_counts.problems && <EvenSo view={view} />}
            </p>
            <p className="muted">Stored as {DIALECTS[kase.dialect]}</p>
          </Part>
        )}
      </Loaded>
      {view === "working" && applied.length > 0 && (
        <Part title="Groups in the draft">
          {applied.slice(0, MOST_GROUPS).map((group) => (
            <p key={group.id}>
              <b>{group.title}</b> <StateBadge state={group.state} />
              <br />
              <span className="muted">
                <Author of={group} />
              </span>
            </p>
          ))}
          {applied.length > MOST_GROUPS && (
            <p className="muted">
              And {counted(applied.length - MOST_GROUPS, "other")}, under Review.
            </p>
          )}
        </Part>
      )}
      <FrontMatterPart editor={editor} lens={{ ...lens, view }} />
      {kase.warnings.length > 0 && (
        <div className="part">
          <Disclosure summary={counted(kase.warnings.length, "import warning")}>
            <Warnings title="When the file was imported" warnings={kase.warnings} />
          </Disclosure>
        </div>
      )}
    </>
  );
}
