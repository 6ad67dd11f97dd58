import { Check, CircleAlert, History, X } from "lucide-react";

import type { Step, Tally, VerdictKind } from "./queries";

export const VERDICTS: Record<VerdictKind, string> = {
  accepted: "Accepted",
  conditional: "With conditions",
  rejected: "Rejected",
};
const LOOKS = {
  accepted: { look: "added", Icon: Check },
  conditional: { look: "advisory", Icon: CircleAlert },
  rejected: { look: "problem", Icon: X },
};

export function VerdictBadge({ verdict, state }: { verdict: VerdictKind; state?: string }) {
  const { look, Icon } = state === "lapsed" ? { look: "lapsed", Icon: History } : LOOKS[verdict];
  return (
    <span className={`badge ${look}`}>
      <Icon /> {VERDICTS[verdict]}
      {state === "lapsed" && ", lapsed"}
    </span>
  );
}

export function StandingBadge({ standing }: Pick<Step, "standing">) {
  if (standing === "unassessed") return null;
  if (standing !== "lapsed") return <VerdictBadge verdict={standing} />;
  return (
    <span className="badge lapsed">
      <History /> Lapsed
    </span>
  );
}

const STANDINGS = {
  rejected: "rejected",
  conditional: "with conditions",
  lapsed: "lapsed",
  unassessed: "not assessed",
  accepted: "accepted",
} as const;

export const tallyInWords = (tally: Tally) =>
  Object.entries(STANDINGS)
    .map(([key, word]) => [tally[key as keyof typeof STANDINGS], word] as const)
    .flatMap(([count, word]) => (count ? `${count.toLocaleString()} ${word}` : []))
    .join(", ") || "no claims";
