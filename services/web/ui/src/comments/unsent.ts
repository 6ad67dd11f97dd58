/** Comments that are being written. They outlast the form, and a reload of the tab. */
import { useMe } from "../account/Session";
import type { Schemas } from "../api/client";
import { newKey } from "../api/once";
import { useOpenCase } from "../cases/openCase";
import { kept, useKept } from "../controls/kept";

export interface Subject {
  id: string;
  name: string;
  /** An assessor cannot see it, and so nothing that is said of it. */
  teamOnly: boolean;
  /** What is on the screen of an element or a link. */
  read?: Pick<Schemas["AddCommentRequest"], "view" | "seen">;
}

export interface Unsent {
  text: string;
  /** Null until the writer has chosen. */
  audience: Schemas["Comment"]["audience"] | null;
  /** New with every change, so that sending again after a lost answer posts it only once. */
  key: string;
  /** What a new thread is on. A reply has none. */
  subject?: Subject;
}

/** By the id of the subject or, for a reply, of the thread. */
export function useUnsent() {
  const store = kept<[string, Unsent][]>(
    `unsent comments ${useOpenCase().kase.id} ${useMe().username}`,
  );
  const unsent = new Map(useKept(store));
  const update = (change: (all: Map<string, Unsent>) => unknown) => {
    const all = new Map(store.get());
    change(all);
    store.set([...all]);
  };
  return {
    unsent,
    keep: (id: string, comment: Omit<Unsent, "key">) =>
      update((all) => all.set(id, { ...comment, key: newKey() })),
    /** Unless more has been typed since. */
    forget: (id: string, { key }: Unsent) =>
      update((all) => all.get(id)?.key === key && all.delete(id)),
  };
}
