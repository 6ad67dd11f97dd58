/** What a case's event stream can say has happened. Each read names the news that can change it. */
import type { Schemas } from "./client";

type VersionKind = Schemas["Plan"]["kind"] | "import";
/** The stream names an event for its kind of audit entry, and a clearance's `impact`. An upload has none. */
type Topic = Exclude<Schemas["AuditEntry"]["kind"], VersionKind | "clearance"> | "impact" | "file";

/** Every revision is told as "revision", and also as what made it. */
export type News = "revision" | Schemas["DraftEvent"]["kind"] | Topic;

// A record, so that the compiler asks for a kind that the server gains.
export const TOPICS = Object.keys({
  agent: true,
  archive: true,
  baseline: true,
  comment: true,
  consent: true,
  file: true,
  impact: true,
  membership: true,
  nonconformity: true,
  rename: true,
  review: true,
  rules: true,
  sign_off: true,
  standing_approval: true,
  verdict: true,
  waiver: true,
  webhook: true,
} satisfies Record<Topic, true>) as Topic[];

/** These change who may see and do what, and so may change any read. */
export const OF_ACCESS: News[] = [
  "agent",
  "archive",
  "consent",
  "membership",
  "rename",
  "rules",
  "standing_approval",
];

/** What changes a read that does not say. */
export const USUALLY: News[] = ["revision", "waiver"];

declare module "@tanstack/react-query" {
  interface Register {
    queryMeta: { changedBy?: News[] };
  }
}
