/** What the approver of a version was warned of. Entries from release 0.1.0 hold none of it. */
import type { AuditEntry, Finding, LiftedDoubt, StatusChange } from "../api/types";
import { withoutIds } from "../argument/naming";
import { Gradually } from "../controls/Loading";
import { LiftedDoubts, StatusChanges } from "../status/Effects";

interface Details {
  accepted_problems?: Pick<Finding, "id" | "message" | "elements">[];
  lifted_doubts?: LiftedDoubt[];
  status_changes?: StatusChange[];
}

export function Admitted({ entry }: { entry: AuditEntry }) {
  const { accepted_problems, lifted_doubts = [], status_changes = [] } = entry.details as Details;
  return (
    <div className="admitted">
      {status_changes.length > 0 && (
        <>
          <h3>Status when accepted</h3>
          <StatusChanges changes={status_changes} brief />
        </>
      )}
      {lifted_doubts.length > 0 && (
        <>
          <h3>Doubts lifted</h3>
          <Gradually items={lifted_doubts} step={5}>
            {(shown) => <LiftedDoubts doubts={shown} />}
          </Gradually>
        </>
      )}
      {accepted_problems && accepted_problems.length > 0 && (
        <>
          <h3>Problems accepted</h3>
          <Gradually items={accepted_problems} step={5}>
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
        </>
      )}
      {!accepted_problems && entry.granted_approvals.includes("accept-new-problems") && (
        <p>New problems were accepted. This entry does not say which.</p>
      )}
    </div>
  );
}
