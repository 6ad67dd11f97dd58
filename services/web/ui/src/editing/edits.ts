/** Edits, as operations. */
import { refusedWith, type Schemas } from "../api/client";
import { readElement } from "../api/queries";
import type {
  Brief,
  ElementDetail,
  Lens,
  LinkDetail,
  LinkKind,
  Operation,
  Role,
  TextField,
} from "../api/types";
import { LINK_KINDS, nameOf, TEXT_FIELDS } from "../argument/words";
import type { Structural, Wording } from "./types";

export type Named = Pick<Brief, "id" | "name" | "role"> & { working_revision?: number };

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
  return {
    title,
    operations,
    touches: Object.fromEntries(touched.map((e) => [e.id, nameOf(e)])),
    within: touched.length ? touched.map(({ id }) => id) : undefined,
    seen: Math.min(...touched.map((each) => each.working_revision ?? Infinity)),
  };
}

export function editOfLink(
  title: string,
  link: LinkDetail,
  ...operations: Operation[]
): Structural {
  return { ...edit(title, link.ends, ...operations), link: link.id, seen: link.working_revision };
}

/** For an edit that may also change the links from other parents, which lie in no branch of it. */
export const anywhere = (edit: Structural): Structural => ({ ...edit, within: undefined });

/** In the draft's own view, a link that the draft has removed is still listed. */
export const isLive = ({ link_change }: Schemas["Neighbour"]) => link_change !== "removed";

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
  const moved = edit(title, [element, parent], {
    type: "MoveElement",
    element: element.id,
    parent: parent.id,
    from_parent: from,
    before,
  });
  return { ...moved, within: [element.id, parent.id, ...(from ? [from] : [])] };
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
      within: [element.id],
      operations: [
        field === "name"
          ? { type: "UpdateElementName", name: text, ...where }
          : { type: "UpdateElementText", field, text, ...where },
      ],
    }),
  };
}
