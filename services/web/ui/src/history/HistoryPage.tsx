import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useEffect, useRef } from "react";
import { useLocation, useSearchParams } from "react-router";

import { comparisonQuery } from "../api/queries";
import { caseAddress } from "../api/upload";
import { ChangesAndDiff } from "../argument/ChangesAndDiff";
import { Baselines } from "../baselines/Baselines";
import { PackageButton } from "../baselines/Package";
import { ReportButton } from "../baselines/Report";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Loaded, Pages } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { Section, Sheet } from "../shell/Sheet";
import { Entry } from "./Entry";
import { Export } from "./Export";
import { historyQuery } from "./queries";

export function HistoryPage() {
  const { kase } = useOpenCase();
  const ask = useAsk();
  // Not kept, or coming back would read again every page that was ever shown.
  const history = useInfiniteQuery({ ...historyQuery(kase.id), gcTime: 0 });
  // On a narrow screen the pane lies below the whole log.
  const [pane, location] = [useRef<HTMLDivElement>(null), useLocation()];
  useEffect(() => {
    if (location.state !== "compare") return;
    pane.current?.scrollTo({ top: 0 });
    pane.current?.scrollIntoView({ block: "nearest" });
    pane.current?.focus({ preventScroll: true });
  }, [pane, location]);
  const actions = (
    <>
      <ReportButton version={kase.accepted_version} />
      <PackageButton version={kase.accepted_version} />
      <Button
        onClick={() =>
          void ask((close) => <Export version={kase.accepted_version} onClose={close} />)
        }
      >
        <Download /> Export…
      </Button>
      <a
        className="button"
        href={`${caseAddress(kase.id)}/bundle`}
        title="Every version, the log and the receipts, for casewright verify"
        download
      >
        <Download /> Audit bundle
      </a>
    </>
  );
  return (
    <Sheet
      title="History"
      lead="Every accepted version, and who approved it. It only ever grows."
      actions={actions}
    >
      <div className="two-columns">
        <div className="stack loose">
          <Baselines />
          <Section title="Audit log">
            <Pages read={history} empty="The log is empty.">
              {(entries) => (
                <ol className="card flush entries">
                  {entries.map((entry) => (
                    <Entry key={entry.sequence} summary={entry} />
                  ))}
                </ol>
              )}
            </Pages>
          </Section>
        </div>
        <div className="comparison" role="group" aria-label="Comparison" tabIndex={0} ref={pane}>
          <Comparison />
        </div>
      </div>
    </Sheet>
  );
}

function Comparison() {
  const { kase } = useOpenCase();
  const [query, setQuery] = useSearchParams();
  const latest = kase.accepted_version;
  const versions = Array.from({ length: latest }, (_, index) => latest - index);
  const asked = (end: string) => versions.find((version) => String(version) === query.get(end));
  const ends = { from: asked("from") ?? latest - 1, to: asked("to") ?? latest };
  const comparison = useQuery({
    ...comparisonQuery(kase.id, ends.from, ends.to),
    enabled: latest > 1,
  });
  if (latest === 1) {
    return (
      <Section title="Compare versions">
        <p className="card nothing">
          There is only one version so far. Each approved change makes another, to compare here.
        </p>
      </Section>
    );
  }
  const picker = (end: "from" | "to", label: string) => (
    <select
      aria-label={label}
      value={ends[end]}
      onChange={({ target }) =>
        setQuery(
          { from: String(ends.from), to: String(ends.to), [end]: target.value },
          { replace: true },
        )
      }
    >
      {versions.map((version) => (
        <option key={version} value={version}>
          Version {version}
        </option>
      ))}
    </select>
  );
  return (
    <Section
      title="Compare versions"
      actions={
        <div className="row">
          {picker("from", "From")} to {picker("to", "To")}
        </div>
      }
    >
      <Loaded read={comparison}>
        {({ changes, diff }) => <ChangesAndDiff changes={changes} diff={diff} />}
      </Loaded>
    </Section>
  );
}
