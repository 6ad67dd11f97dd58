/** Why an edit in the draft would no longer mean what its author meant. */
import type { Schemas } from "../api/client";
import { isLinkId } from "../argument/naming";
import { fieldName, languageName } from "../argument/words";
import { plainly } from "./plainly";

const MOST_CHARACTERS = 160;

/** What is recorded as a list or a whole record, which nobody could compare by eye. */
const SURROUNDINGS: Partial<Record<string, string>> = {
  content: "what it says",
  removal: "what would go with it",
  descendants: "what lies under it",
  mentions: "what refers to it",
  parents: "its parents",
};

function quoted(value: string | null): string {
  if (!value) return "empty";
  const characters = Array.from(value);
  const cut = characters.length > MOST_CHARACTERS;
  return `“${characters.slice(0, MOST_CHARACTERS).join("")}${cut ? "…" : ""}”`;
}

export function conflictInWords(
  { group_id, subject, expected, actual }: Schemas["Conflict"],
  named: (id: string) => string,
): string {
  const group = named(group_id);
  // A subject is like "text of G2", "text@de of G2" or "evidence.owner of Sn1".
  const [, aspect, language, id] = /^([\w.]+)(?:@(\S+))? of (.+)$/s.exec(subject) ?? [];
  if (!aspect || !id) {
    const why = subject === "operation" && actual ? ` ${plainly(actual)}.` : "";
    return `${group} would no longer apply.${why}`;
  }
  const it = isLinkId(id) ? "a link" : id;
  if (aspect === "existence") {
    return expected === "present"
      ? `${group} needs ${it}, which would not be there.`
      : `${group} adds ${it}, which would be there already.`;
  }
  if (aspect === "undeveloped" || aspect === "defeated") {
    const was = expected === "true" ? "was" : "was not";
    return `${group} was written when ${it} ${was} marked ${aspect}, and that would have changed.`;
  }
  const around = SURROUNDINGS[aspect];
  if (around) return `${group} was written for ${it} as it was, and ${around} would be different.`;
  const field = fieldName(aspect.replace("evidence.", "")).toLowerCase();
  const what = `the ${field} of ${it}${language ? ` in ${languageName(language)}` : ""}`;
  if (aspect === "evidence.digest") return `${group} was written for other evidence in ${it}.`;
  return `${group} was written when ${what} was ${quoted(expected)}, and it would be ${quoted(actual)}.`;
}
