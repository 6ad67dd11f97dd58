import type { Schemas } from "../api/client";
import type { Role, Status } from "../api/types";

/** The worst first. */
export const STATUSES: Record<Status, string> = {
  defeated: "Defeated",
  undermined: "Undermined",
  in_doubt: "In doubt",
  incomplete: "Incomplete",
  supported: "Supported",
};
export const WORST_FIRST = Object.keys(STATUSES) as Status[];

export const MEANINGS: Record<Status, string> = {
  defeated: "It has itself been shown wrong",
  undermined: "It rests on something defeated",
  in_doubt: "A question about it, or about something below it, is open",
  incomplete: "Part of its argument has not been made",
  supported: "Its argument is complete, with nothing on record against it",
};

export const inWords = (status: Status) => STATUSES[status].toLowerCase();

/** Only these are argued for. To call evidence or an assumption “supported” would flatter it. */
export const isArgued = (role: Role) => ["goal", "strategy", "module"].includes(role);

export type Cause = Schemas["StatusCause"];

export const CAUSES: Record<Cause["cause"], string> = {
  "marked-defeated": "Marked defeated",
  "challenge-upheld": "Upheld challenge",
  "challenge-open": "Open challenge",
  "challenge-reopened": "Challenge open again",
  "result-failed": "Evidence failed",
  "result-unknown": "Result unknown",
  "evidence-expired": "Evidence expired",
  "unknown-value": "Value not understood",
  suspect: "Suspect after a change",
  undeveloped: "Undeveloped",
  unsupported: "No support",
  uninstantiated: "Not instantiated",
  "leads-nowhere": "Leads nowhere",
  "support-cycle": "Circular support",
  "rows-uncovered": "Rows with no argument",
};
