/** What an audit entry that made no version has to say. */
import type { Schemas } from "../api/client";
import type { AuditEntry } from "../api/types";
import { counted, listed } from "../argument/words";
import { Disclosure } from "../controls/Disclosure";
import { Gradually } from "../controls/Loading";
import { When } from "../controls/When";
import { Claim, Reasons } from "../impact/Reasons";
import { claimName, type Suspect } from "../impact/suspects";

/** The API leaves `details` untyped. Each kind of entry has some of these. */
type Details = Partial<Schemas["Grant"]> & {
  reason?: string;
  note?: string;
  name?: string;
  version?: number;
  claims?: Suspect[];
  finding_id?: string;
  waiver_digest?: string;
  includes_draft?: boolean;
  roles?: Record<string, string>;
};

/** The log's own summary, unless that speaks in ids. */
export function summaryOf({ kind, summary, details }: AuditEntry): string {
  const { claims = [], name = "", version = 0, finding_id, waiver_digest } = details as Details;
  if (kind === "clearance") return `Cleared ${listed(claims.map(claimName))}`;
  if (kind === "baseline") return `Named version ${version} “${name}”`;
  if (kind !== "waiver" || waiver_digest) return summary;
  return finding_id ? "Waived a finding" : "Withdrew a waiver";
}

export function approvalOf({ approver, actor, receipt }: AuditEntry): string {
  const standing = receipt?.standing_approval;
  if (!standing) return approver ? `Approved by ${approver}` : actor;
  return `Standing approval given by ${standing.granted_by}`;
}

export function Particulars({ entry }: { entry: AuditEntry }) {
  const { reason, note, claims, elements, uses, expires_at, finding_id, includes_draft, roles } =
    entry.details as Details;
  const said = reason ?? note;
  return (
    <>
      {said && (
        <p className="prose quoted" dir="auto">
          {said}
        </p>
      )}
      {finding_id && <code className="muted">{finding_id}</code>}
      {includes_draft && <p className="muted">Unaccepted text was sent.</p>}
      {Object.entries(roles ?? {}).map(([group, role]) => (
        <p key={group} className="muted">
          <bdi>{group}</bdi>: {role}
        </p>
      ))}
      {elements && uses && expires_at && (
        <p className="muted">
          For the evidence of {counted(elements.length, "solution")}, {counted(uses, "time")}, until{" "}
          <When at={expires_at} />
        </p>
      )}
      {claims && (
        <Disclosure summary="What was cleared">
          <Gradually items={claims} step={10}>
            {(shown) =>
              shown.map((suspect) => (
                <div key={suspect.element} className="cleared">
                  <Claim suspect={suspect} />
                  <Reasons suspect={suspect} />
                </div>
              ))
            }
          </Gradually>
        </Disclosure>
      )}
    </>
  );
}
