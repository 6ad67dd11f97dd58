import type { Operation } from "../api/types";
import { isLinkId } from "../argument/naming";
import { CHALLENGE_STATES, fieldName, languageName, ROLES, TEXT_FIELDS } from "../argument/words";

const VERBS: Record<Operation["type"], string> = {
  CreateClaim: "Add the goal",
  CreateStrategy: "Add the strategy",
  CreateSolution: "Add the solution",
  CreateContext: "Add the context",
  CreateAssumption: "Add the assumption",
  CreateJustification: "Add the justification",
  CreateCitation: "Add the away element",
  CreateModule: "Add the module",
  RenameModule: "Rename the module",
  RemoveModule: "Remove the module",
  MoveToModule: "Move to another module",
  CopyBranch: "Add a copy of the branch of",
  CreateBranch: "Add the branch",
  AddClaimPoint: "Add a claim point to",
  RemoveClaimPoint: "Remove a claim point from",
  CreateTerm: "Define the term",
  UpdateElementText: "Reword",
  UpdateElementName: "Rename",
  UpdateTerm: "Reword the term",
  SetUndeveloped: "Mark as undeveloped",
  ClearUndeveloped: "Mark as developed",
  SetDefeated: "Mark as defeated",
  ClearDefeated: "Clear the defeat of",
  AddSupportedBy: "Add the supporting link to",
  AddInContextOf: "Add the context link to",
  AddChallenge: "Add the challenge by",
  RemoveSupportedBy: "Remove the supporting link to",
  RemoveInContextOf: "Remove the context link to",
  RemoveChallenge: "Remove the challenge by",
  SetChallengeState: "Settle the challenge by",
  RemoveElement: "Remove",
  RemoveTerm: "Remove the term",
  MoveElement: "Move",
  ChangeRole: "Change the role of",
  SetFrontMatter: "Edit the front matter",
  SetRegister: "Set the columns of a register",
  RemoveRegister: "Remove a register",
  SetRow: "Set a row",
  RemoveRow: "Remove a row",
  ExcludeRow: "Exclude a row",
  IncludeRow: "End the exclusion of a row",
  AddTrace: "Trace",
  RemoveTrace: "Remove a trace from",
  SetArguesOver: "Require every row for",
  ClearArguesOver: "No longer require every row for",
  MarkPattern: "Make a pattern of",
  UnmarkPattern: "Make a real branch of",
  SetNotation: "Set the pattern notation of the link to",
  SetMarks: "Set the marks of",
  KeepAsIs: "Keep as it is",
  SetOrigin: "Note the origin of",
  SetInstance: "Note the use of a pattern",
  SetEvidence: "Record the evidence of",
};

const IN_HEADING = ["type", "element", "child", "created", "ref", "field"];
const VALUES: Partial<Record<string, Record<string, string>>> = {
  role: ROLES,
  state: CHALLENGE_STATES,
};

/** With every value that it gives, also in a field that this page has never heard of. */
export function operationInWords(operation: Record<string, unknown>) {
  const said = (key: string): string => {
    const value = operation[key];
    if (typeof value !== "string") return value === true ? "Yes" : JSON.stringify(value);
    if (key === "language") return languageName(value);
    return isLinkId(value) ? "a link" : (VALUES[key]?.[value] ?? value);
  };
  const type = operation.type as Operation["type"];
  const labelOf = (key: string) => {
    if (key === "text" && operation.field === "description") return TEXT_FIELDS.description;
    return key === "text" && type.endsWith("Term") ? "Meaning" : fieldName(key);
  };
  const subject = ["element", "child", "created"].find((key) => key in operation);
  const facts = Object.keys(operation)
    .filter((key) => !IN_HEADING.includes(key) && operation[key] !== false)
    .map((key) => [labelOf(key), said(key)] as const);
  return { verb: VERBS[type], subject: subject ? said(subject) : "", facts };
}
