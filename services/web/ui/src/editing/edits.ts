/** Edits, as operations. */
import { refusedWith } from "../api/client";
import { readElement } from "../api/queries";
import type {
  Brief,
  ElementDetail,
  Lens,
  LinkKind,
  Operation,
  Role,
  TextField,
} from "../api/types";
import { LINK_KINDS, nameOf, TEXT_FIELDS } from "../argument/words";
import type { Structural, Wording } from "./types";

export type Named = Pick<Brief, "id" | "name" | "role">;

export const CREATE = {
  goal: "CreateClaim",
  strategy: "CreateStrategy",
  solution: "CreateSolution",
  context: "CreateContext",
  assumption: "CreateAssumption",
  justification: "CreateJustification",
} as const;
export type NewRole = keyof typeof CREATE;

export const LINKINGS = {
  supported_by: "SupportedBy",
  in_context_of: "InContextOf",
  challenged_by: "Challenge",
} as const;

export const naturalKind = (child: Role): LinkKind =>
  ["context", "assumption", "justification"].includes(child) ? "in_context_of" : "supported_by";

export const mayChallenge = (role: Role) => role === "goal" || role === "solution";
export const NO_CHALLENGER = "Only a goal or a solution can challenge.";

/** The element that an away element stands for, if the case has it. */
export function citedBy({ role, cites, status_causes, id }: ElementDetail): string | null {
  const lost = status_causes.some((c) => c.subject === id && c.cause === "leads-nowhere");
  return role === "module" || lost ? null : cites;
}

export function edit(title: string, touched: Named[], ...operations: Operation[]): Structural {
  return { title, operations, touches: Object.fromEntries(touched.map((e) => [e.id, nameOf(e)])) };
}

export function linking(parent: Named, kind: LinkKind, child: Named): Structural {
  const title = `Link ${nameOf(parent)} ${LINK_KINDS[kind].toLowerCase()} ${nameOf(child)}`;
  const type = `Add${LINKINGS[kind]}` as const;
  return edit(title, [parent, child], { type, parent: parent.id, child: child.id });
}

export function moving(element: Named, parent: Named, from?: string, before?: string): Structural {
  const title =
    from === parent.id
      ? `Reorder the children of ${nameOf(parent)}`
      : `Move ${nameOf(element)} under ${nameOf(parent)}`;
  return edit(title, [element, parent], {
    type: "MoveElement",
    element: element.id,
    parent: parent.id,
    from_parent: from,
    before,
  });
}

/** One field of an element, in the language of the lens. */
export function wordingOf(
  lens: Lens,
  element: Pick<Brief, "id" | "name">,
  field: TextField,
): Wording {
  const subject = `the ${TEXT_FIELDS[field].toLowerCase()} of ${element.name || element.id}`;
  const where = { element: element.id, language: lens.language };
  return {
    subject,
    async read() {
      try {
        const now = await readElement(lens, element.id);
        return { text: now[field], revision: now.working_revision };
      } catch (error) {
        if (refusedWith(error, "not-found")) return null;
        throw error;
      }
    },
    edit: (text) => ({
      title: `Reword ${subject}`,
      operations: [
        field === "name"
          ? { type: "UpdateElementName", name: text, ...where }
          : { type: "UpdateElementText", field, text, ...where },
      ],
    }),
  };
}
