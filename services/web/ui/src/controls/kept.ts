/** Values that outlast whatever shows them, and a reload of the tab. */
import { useMemo, useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const parse = (stored: string | null): unknown => JSON.parse(stored ?? "null");

export function kept<T>(item: string) {
  const get = () => parse(sessionStorage.getItem(item)) as T | null;
  const set = (value: T | null) => {
    if (value === null) sessionStorage.removeItem(item);
    else sessionStorage.setItem(item, JSON.stringify(value));
    for (const listener of listeners) listener();
  };
  return { item, get, set };
}

export type Kept<T> = ReturnType<typeof kept<T>>;

export function useKept<T>({ item }: Kept<T>): T | null {
  const stored = useSyncExternalStore(subscribe, () => sessionStorage.getItem(item));
  return useMemo(() => parse(stored) as T | null, [stored]);
}
