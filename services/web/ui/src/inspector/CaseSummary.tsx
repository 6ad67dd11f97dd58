import { useQuery } from "@tanstack/react-query";

import { overviewQuery } from "../api/queries";
import { Author, StateBadge } from "../argument/Badges";
import { counted, DIALECTS } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Disclosure } from "../controls/Disclosure";
import { Loaded } from "../controls/Loading";
import { Warnings } from "../controls/Warnings";
import { lineOf, Lines } from "../workbench/Lines";
import { useLens } from "../workbench/place";
import { Part } from "./Parts";

const MOST_GROUPS = 10;

/** The inspector while nothing is selected. */
export function CaseSummary() {
  const { kase, applied } = useOpenCase();
  const lens = useLens();
  // The same counts as everywhere else: without what the draft has removed.
  const view = lens.view === "accepted" ? "accepted" : "working";
  const overview = useQuery(overviewQuery({ ...lens, view }));
  return (
    <>
      <header className="inspector-head">
        <h2>{kase.name}</h2>
        <p className="muted">Select an element or a link to inspect or edit it.</p>
      </header>
      <Loaded read={overview}>
        {({ element_count, link_count, module_count, finding_counts, roots }) => (
          <>
            <Part title={view === "accepted" ? "Accepted case" : "Working draft"}>
              <p>
                {counted(element_count, "element")} and {counted(link_count, "link")} in{" "}
                {counted(module_count, "module")}
              </p>
              <p>
                {counted(finding_counts.problems, "problem")}
                {finding_counts.new_problems > 0 &&
                  ` (${finding_counts.new_problems} new)`} and{" "}
                {counted(finding_counts.advisories, "advisory", "advisories")}
              </p>
              <p className="muted">Stored as {DIALECTS[kase.dialect]}</p>
            </Part>
            {roots.length > 0 && (
              <Part title={roots.length > 1 ? "Top goals" : "Top goal"}>
                <Lines lines={roots.map(lineOf)} />
              </Part>
            )}
          </>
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
