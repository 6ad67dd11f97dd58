import type { Schemas } from "./client";

export type Case = Schemas["Case"];
export type MemberRole = Case["role"];
export type Group = Schemas["Group"];
export type Finding = Schemas["Finding"];
export type Change = Schemas["Change"];
export type Mark = Change["change"];
export type Brief = Schemas["Brief"];
export type ElementDetail = Schemas["ElementDetail"];
export type LinkDetail = Schemas["LinkDetail"];
export type Role = ElementDetail["role"];
export type LinkKind = LinkDetail["kind"];
export type TextField = Schemas["TranslationView"]["field"];
export type Status = Brief["status"];
export type StatusChange = Schemas["StatusChange"];
export type LiftedDoubt = Schemas["LiftedDoubt"];
export type EvidenceRecord = Schemas["EvidenceView"];
export type EvidenceFile = Schemas["EvidenceFile"];
export type Plan = Schemas["Plan"];
export type Approval = Plan["required_approvals"][number];
export type GroupSummary = Schemas["GroupSummary"];
export type EntrySummary = Schemas["EntrySummary"];
export type AuditEntry = Schemas["AuditEntry"];
export type Operation = Schemas["StageOperationsRequest"]["operations"][number];

/** Which case is read, in which of the server's views, and in which language. */
export interface Lens {
  caseId: string;
  view: Schemas["Overview"]["view"];
  language?: string;
}

export interface Selection {
  id: string;
  kind: "element" | "link";
}

export interface Page<T> {
  items: T[];
  next_cursor: string | null;
  total: number;
}
