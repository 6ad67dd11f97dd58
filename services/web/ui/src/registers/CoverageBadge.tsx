import { CircleDashed, CircleSlash } from "lucide-react";

import { StatusBadge } from "../status/StatusBadge";
import type { Coverage } from "./queries";

export function CoverageBadge({ coverage }: { coverage: Coverage }) {
  if (coverage === "uncovered") {
    return (
      <span className="badge problem" title="Nothing in the argument is traced to it.">
        <CircleDashed /> Uncovered
      </span>
    );
  }
  if (coverage !== "excluded") return <StatusBadge status={coverage} />;
  return (
    <span className="badge" title="It needs no argument, for the reason given.">
      <CircleSlash /> Excluded
    </span>
  );
}
