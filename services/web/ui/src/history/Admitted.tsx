/** What the approver of a version was warned of. Entries from release 0.1.0 hold none of it. */
import type { ReactNode } from "react";

import type { EntrySummary } from "../api/types";
import { withoutIds } from "../argument/naming";
import { Gradually } from "../controls/Loading";
import { LiftedDoubts, StatusChanges } from "../status/Effects";

export function Admitted({ entry }: { entry: EntrySummary }) {
  const { details, counts } = entry;
  if (!("accepted_problems" in details)) {
    if (!entry.granted_approvals.includes("accept-new-problems")) return null;
    return (
      <div className="admitted">
        <p>New problems were accepted. This entry does not say which.</p>
      </div>
    );
  }
  const { status_changes, lifted_doubts, accepted_problems } = details;
  return (
    <div className="admitted">
      <Part title="Status when accepted" known={status_changes} total={counts.status_changes}>
        <StatusChanges changes={status_changes} brief />
      </Part>
      <Part title="Doubts lifted" known={lifted_doubts} total={counts.lifted_doubts}>
        <Gradually items={lifted_doubts} step={20}>
          {(shown) => <LiftedDoubts doubts={shown} />}
        </Gradually>
      </Part>
      <Part title="Problems accepted" known={accepted_problems} total={counts.accepted_problems}>
        <Gradually items={accepted_problems} step={20}>
          {(shown) => (
            <ul className="causes">
              {shown.map(({ id, message, elements }) => (
                <li key={id} dir="auto">
                  {withoutIds(message, elements)}
                </li>
              ))}
            </ul>
          )}
        </Gradually>
      </Part>
    </div>
  );
}

/** A summary holds the first few, and must not pass for all of them. */
function Part(props: { title: string; known: unknown[]; total?: number; children: ReactNode }) {
  const { title, known, total = 0, children } = props;
  if (!known.length) return null;
  return (
    <>
      <h3>
        {title} {total > known.length && `(${known.length} of ${total.toLocaleString()} shown)`}
      </h3>
      {children}
    </>
  );
}
