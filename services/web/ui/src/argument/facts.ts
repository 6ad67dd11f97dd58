import type { Change } from "../api/types";
import { notationInWords } from "../registers/notation";
import { CHALLENGE_STATES, EVIDENCE, languageName, ROLES, TEXT_FIELDS } from "./words";

export type Side = Change["before"];

export const latestSide = (change: Change): Side => change.after ?? change.before;

/** Something a record says: words, or the ids of other records. */
export type Fact = string | string[];

const yes = (flag: boolean) => (flag ? "Yes" : "");

function factsOf(side: Side): Record<string, Fact> {
  if (!side) return {};
  if (!("id" in side)) return { Order: side.children };
  if ("fields" in side) return side.fields;
  if ("role" in side) {
    return {
      [TEXT_FIELDS.text]: side.text,
      [TEXT_FIELDS.name]: side.name,
      [TEXT_FIELDS.description]: side.description,
      Role: ROLES[side.role],
      Module: side.module,
      Undeveloped: yes(side.undeveloped),
      Uninstantiated: yes(side.abstract),
      Defeated: yes(side.defeated),
      "Top of a pattern": yes(side.pattern),
      Choice: side.choice,
      Public: yes(side.public),
      "By contract": yes(side.by_contract),
      "Traced to": side.traces.map(({ register, key }) => `${register} ${key}`).join(", "),
      "Argues over": side.argues_over.join(", "),
      ...Object.fromEntries(
        Object.entries(side.offered).map(([field, text]) => [`The pattern’s ${field}`, text]),
      ),
      Away: yes(side.citation),
      "Stands for": side.cites && side.role !== "module" ? [side.cites] : "",
      Language: side.language && languageName(side.language),
      "Claim points": side.claim_points,
      ...Object.fromEntries(
        side.translations.map((t) => [
          `${TEXT_FIELDS[t.field]} in ${languageName(t.language)}`,
          t.text,
        ]),
      ),
      ...Object.fromEntries(
        Object.entries(EVIDENCE).map(([key, label]) => [
          label,
          side.evidence?.[key as keyof typeof EVIDENCE] ?? "",
        ]),
      ),
    };
  }
  if ("child" in side) {
    return {
      Name: side.name,
      Description: side.description,
      Defeated: yes(side.defeated),
      "Pattern notation": notationInWords(side.notation),
      State: side.state ? CHALLENGE_STATES[side.state] : "",
      Reason: side.reason ?? "",
      "Claim points": side.claim_points,
    };
  }
  return "text" in side ? { Name: side.name, Meaning: side.text } : { Name: side.name };
}

/** Its labels are the user's own, such as the columns of a register. */
export const isAnnex = (side: Side) => Boolean(side && "fields" in side);

export function differences(before: Side, after: Side) {
  const old = new Map(Object.entries(factsOf(before)));
  const now = new Map(Object.entries(factsOf(after)));
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((label) => ({ label, before: old.get(label) ?? "", after: now.get(label) ?? "" }))
    .filter((each) => each.label !== "Module" || (before && after) || isAnnex(before ?? after))
    .filter((each) => String(each.before) !== String(each.after));
}
