/** Where suspect claims show outside their own page. */
import { ShieldQuestion } from "lucide-react";

import type { Plan } from "../api/types";
import { counted } from "../argument/words";
import { Gradually } from "../controls/Loading";
import { Part } from "../inspector/Parts";
import { Section } from "../shell/Sheet";
import { ClearButton } from "./Clear";
import { Claim, Reasons } from "./Reasons";
import { causesOf, useSuspects, type Suspect } from "./suspects";

export function SuspectCount() {
  const count = useSuspects().data?.size;
  if (!count) return null;
  return (
    <span className="count suspect" title={counted(count, "suspect claim")}>
      {count.toLocaleString()}
    </span>
  );
}

export function SuspectTag({ suspect }: { suspect: Suspect }) {
  return (
    <span className="gsn-tag gsn-suspect" title={`Suspect: ${causesOf(suspect)}`} aria-hidden>
      <ShieldQuestion /> Suspect
    </span>
  );
}

export function SuspectPart({ id }: { id: string }) {
  const suspect = useSuspects().data?.get(id);
  if (!suspect) return null;
  // Challenges and expiries are spelled out just above, as causes of the status.
  const standing = { ...suspect, reasons: suspect.reasons.filter(({ version }) => !version) };
  const changes = { ...suspect, reasons: suspect.reasons.filter(({ version }) => version) };
  return (
    <Part title="Suspect" action={<ClearButton chosen={[suspect]} />}>
      {standing.reasons.length > 0 && (
        <p>Not yet looked at, in the accepted case: {causesOf(standing)}.</p>
      )}
      <Reasons suspect={changes} linked step={2} />
    </Part>
  );
}

export function PlanImpact({ plan, linked }: { plan: Plan; linked: boolean }) {
  const { suspects, suspect_count } = plan;
  if (!suspect_count) {
    return (
      <Section title="Impact">
        <p className="card nothing">This makes no claim suspect.</p>
      </Section>
    );
  }
  const unlisted = suspect_count - suspects.length;
  return (
    <Section title="Impact">
      <div className="card flush">
        <p className="impact-head">
          <ShieldQuestion /> <b>This makes {counted(suspect_count, "claim")} suspect.</b> A change
          needs an approver to look again. A bad result ends when its evidence passes.
        </p>
        <Gradually items={suspects} step={5}>
          {(shown) => (
            <ul className="suspects">
              {shown.map((suspect) => (
                <li key={suspect.element}>
                  <div>
                    <Claim suspect={suspect} linked={linked} />
                    <Reasons suspect={suspect} linked={linked} step={2} />
                  </div>
                </li>
              ))}
            </ul>
          )}
        </Gradually>
        {unlisted > 0 && <p className="nothing">And {counted(unlisted, "other")}.</p>}
      </div>
    </Section>
  );
}
