/** An edit on its way to the server. Both the code that sends it and its dialogs read these. */
import type { Operation } from "../api/types";
import type { Target } from "../cases/openCase";
import type { Ask } from "../controls/Prompts";

export interface Destination {
  caseId: string;
  target: Target;
  username: string;
  ask: Ask;
}

export interface Edit {
  /** What the history calls it, when it goes straight to the accepted case. */
  title: string;
  operations: Operation[];
  /** The elements whose branches hold all that it changes, if some do. */
  within?: string[];
}

export interface Sent {
  revision: number;
  /** The new ids, by `$ref`. */
  created: Record<string, string>;
}

export interface Structural extends Edit {
  /** The elements that it rests on, with their names. Null when that cannot be said. */
  touches: Record<string, string> | null;
  /** It was agreed to for its exact effect, so nobody can insist on it once that may differ. */
  previewed?: boolean;
  /** The oldest revision of what it was made from, if that may be older than the canvas. */
  seen?: number;
  /** A link that it changes, whose provenance tells what others did to it. */
  link?: string;
}

export interface Wording {
  /** Such as "the statement of G2". */
  subject: string;
  /** The text as it now is, or null if its holder has gone. */
  read: () => Promise<{ text: string; revision: number } | null>;
  edit: (text: string) => Edit;
}
