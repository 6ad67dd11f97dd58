import type { Schemas } from "../api/client";

export function notationInWords(notation?: Schemas["NotationView"] | null): string {
  if (!notation) return "";
  const { choice, optional, many, by } = notation;
  const kinds = Object.entries({ "An alternative": choice, Optional: optional, Many: many });
  const said = kinds.flatMap(([word, holds]) => (holds ? [word] : [])).join(", ");
  return by ? `${said}, settled by ${by}` : said;
}
