/** Comments that are being written. They outlast the form, and a reload of the tab. */
import { useSyncExternalStore } from "react";

import { useMe } from "../account/Session";
import type { Schemas } from "../api/client";
import { useOpenCase } from "../cases/openCase";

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

const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const parse = (stored: string | null) => new Map(JSON.parse(stored ?? "[]") as [string, Unsent][]);

/** By the id of the subject or, for a reply, of the thread. */
export function useUnsent() {
  const item = `unsent comments ${useOpenCase().kase.id} ${useMe().username}`;
  const unsent = parse(useSyncExternalStore(subscribe, () => sessionStorage.getItem(item)));
  const update = (change: (all: Map<string, Unsent>) => unknown) => {
    const all = parse(sessionStorage.getItem(item));
    change(all);
    sessionStorage.setItem(item, JSON.stringify([...all]));
    for (const listener of listeners) listener();
  };
  return {
    unsent,
    keep: (id: string, comment: Omit<Unsent, "key">) => {
      // randomUUID is missing from a page served over plain HTTP.
      const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
      update((all) => all.set(id, { ...comment, key }));
    },
    /** Unless more has been typed since. */
    forget: (id: string, { key }: Unsent) =>
      update((all) => all.get(id)?.key === key && all.delete(id)),
  };
}
