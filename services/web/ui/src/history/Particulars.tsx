/** What an audit entry that made no version has to say. */
import type { EntrySummary } from "../api/types";
import { counted, listed } from "../argument/words";
import { Disclosure } from "../controls/Disclosure";
import { Gradually, Loaded } from "../controls/Loading";
import { When } from "../controls/When";
import { Claim, Reasons } from "../impact/Reasons";
import { claimName } from "../impact/suspects";
import { useWholeEntry } from "./queries";

/** The log's own summary, unless that speaks in ids. */
export function summaryOf({ kind, summary, details, counts }: EntrySummary): string {
  if ("claims" in details)
    return `Cleared ${listed(details.claims.map(claimName), 3, counts.claims)}`;
  if ("baseline_id" in details) return `Named version ${details.version} “${details.name}”`;
  if (kind !== "waiver" || "waiver_digest" in details) return summary;
  return "finding_id" in details ? "Waived a finding" : "Withdrew a waiver";
}

export function approvalOf({ approver, actor, standing_approval }: EntrySummary): string {
  if (!standing_approval) return approver ? `Approved by ${approver}` : actor;
  return `Standing approval given by ${standing_approval.granted_by}`;
}

function saidIn({ details }: EntrySummary): string {
  if ("conclusion" in details) return details.conclusion;
  if ("step" in details) return details.step === "raised" ? details.text : "";
  return "reason" in details ? details.reason : "note" in details ? details.note : "";
}

/** Whether the whole entry would show more. Claims and solutions are counted as it is. */
export function hasMore(entry: EntrySummary): boolean {
  const countsOnly = ["claims", "uses", "anchors", "step", "statement"].some(
    (name) => name in entry.details,
  );
  return entry.abridged && (!countsOnly || saidIn(entry).endsWith("…"));
}

/** The log has only its id, which is the check's and then the element's. */
const findingInWords = (id: string) =>
  id.replace(
    /^([a-z-]+)\./,
    (_, check: string) => `The check “${check.replaceAll("-", " ")}”, on `,
  );

export function Particulars({ entry }: { entry: EntrySummary }) {
  const { details, counts } = entry;
  const said = saidIn(entry);
  return (
    <>
      {said && (
        <p className="prose quoted" dir="auto">
          {said}
        </p>
      )}
      {"finding_id" in details && <p className="muted">{findingInWords(details.finding_id)}</p>}
      {"includes_draft" in details && details.includes_draft && (
        <p className="muted">Unaccepted text was sent.</p>
      )}
      {"roles" in details &&
        Object.entries(details.roles).map(([group, role]) => (
          <p key={group} className="muted">
            <bdi>{group}</bdi>: {role}
          </p>
        ))}
      {"uses" in details && (
        <p className="muted">
          For the evidence of {counted(counts.elements ?? 0, "solution")},{" "}
          {counted(details.uses, "time")}, until <When at={details.expires_at} />
        </p>
      )}
      {"claims" in details && (
        <Disclosure summary="What was cleared">
          <Cleared entry={entry} />
        </Disclosure>
      )}
    </>
  );
}

function Cleared({ entry }: { entry: EntrySummary }) {
  return (
    <Loaded read={useWholeEntry(entry)}>
      {({ details }) => (
        <Gradually items={"claims" in details ? details.claims : []} step={10}>
          {(shown) =>
            shown.map((suspect) => (
              <div key={suspect.element} className="cleared">
                <Claim suspect={suspect} />
                <Reasons suspect={suspect} />
              </div>
            ))
          }
        </Gradually>
      )}
    </Loaded>
  );
}
