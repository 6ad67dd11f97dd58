/** What people call the things that the API names for programs. */
import type { Case, Group, LinkKind, Mark, Role, TextField } from "../api/types";

export const ROLES: Record<Role, string> = {
  goal: "Goal",
  strategy: "Strategy",
  solution: "Solution",
  context: "Context",
  assumption: "Assumption",
  justification: "Justification",
  module: "Module",
  other: "Other",
};

export const LINK_KINDS: Record<LinkKind, string> = {
  supported_by: "Supported by",
  in_context_of: "In context of",
  challenged_by: "Challenged by",
};

export const MARKS: Record<Mark, string> = {
  added: "Added",
  changed: "Changed",
  removed: "Removed",
};

export const STATES: Record<Group["state"], string> = {
  building: "In progress",
  ready: "Ready",
  needs_attention: "Set aside",
  rejected: "Rejected",
  promoted: "Accepted",
};

export const SOURCES: Record<Group["source"], string> = {
  human: "Person",
  mcp: "Agent",
  sccg_review: "AI review",
  legacy_proposal: "Legacy proposal",
  automation: "Automation",
};

export const TEXT_FIELDS: Record<TextField, string> = {
  text: "Statement",
  name: "Name",
  description: "Description",
};

export const EVIDENCE = {
  location: "Location",
  version: "Version",
  owner: "Owner",
  valid_until: "Valid until",
  digest: "Digest",
  criterion: "Criterion",
  result: "Result",
  summary: "Summary",
  metric: "Metric",
  fresh_for: "Fresh for",
  tests: "List of expected tests",
  tests_lost: "Tests lost so far",
};

export const holdsEvidence = (role: Role) => role === "solution" || role === "context";

const FIELDS: Partial<Record<string, string>> = {
  ...TEXT_FIELDS,
  ...EVIDENCE,
  parent: "Under",
  from_parent: "From under",
  cites: "Stands for",
  descendants: "With all below it",
  of_location: "Of the file at",
  username: "User name",
  expires_at: "Until",
  expires_in_days: "Days",
};

/** A field of a request or of an operation, as a form labels it. */
export const fieldName = (field: string) =>
  FIELDS[field] ?? field.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());

export const CHALLENGE_STATES = { open: "Open", resolved: "Resolved", upheld: "Upheld" };

export const DIALECTS: Record<Case["dialect"], string> = {
  omg23: "SACM 2.3",
  forge: "SACM, Assurance Forge dialect",
  acme: "SACM, ACME dialect",
  aceditor: "SACM, ACEditor dialect",
  ode: "SACM, ODE dialect",
};

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? noun : plural}`;
}

const LIST = new Intl.ListFormat("en");

/** Names the first few. `total` is for a list that was cut already. */
export function listed(names: string[], most = 3, total = names.length): string {
  const first = names.slice(0, most);
  const others = total - first.length;
  return LIST.format(others > 0 ? [...first, counted(others, "other")] : first);
}

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

export function languageName(tag: string): string {
  try {
    return LANGUAGES.of(tag) ?? tag;
  } catch {
    // A file may hold any string as a language.
    return tag;
  }
}

/** An element need not have a name. */
export const nameOf = (element: { name: string; role: Role }) =>
  element.name || `Unnamed ${element.role === "other" ? "element" : element.role}`;
