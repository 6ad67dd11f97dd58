/** What the person has in front of them. */
import { useCallback, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";

const NEAR = "400px 0px";
// The top bar, a card's heading and the bar at the foot of the review page cover this much.
const UNCOVERED = "-120px 0px -90px 0px";
const GLANCE_MS = 1_000;

/** Whether the element that takes the ref is on screen, or about to be scrolled there. */
export function useNearScreen() {
  const [near, setNear] = useState(false);
  const watch = useCallback((element: HTMLElement) => {
    const observer = new IntersectionObserver(
      (entries) => setNear(entries.at(-1)?.isIntersecting ?? false),
      { root: element.closest(".sheet"), rootMargin: NEAR },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [near, watch] as const;
}

/** Gives a ref for the rows of a list. `onRead` is called once all `count` have been in view. */
export function useRowsRead(count: number, onRead: () => void) {
  const inView = useRef(new Set<Element>());
  const observer = useRef<IntersectionObserver>(null);
  const finish = useEffectEvent(onRead);
  useEffect(() => {
    const read = new Set<Element>();
    let before = new Set<Element>();
    // A row that only flies past, or is in a tab that nobody looks at, has not been read.
    const timer = window.setInterval(() => {
      const now = new Set(document.hidden ? [] : inView.current);
      for (const row of now) if (before.has(row)) read.add(row);
      before = now;
      if ([...read].filter((row) => row.isConnected).length < count) return;
      window.clearInterval(timer);
      finish();
    }, GLANCE_MS / 2);
    return () => window.clearInterval(timer);
  }, [count]);
  return useMemo(
    () => (row: HTMLElement | null) => {
      if (!row) return;
      observer.current ??= new IntersectionObserver(
        (entries) => {
          for (const { target, isIntersecting } of entries) {
            if (isIntersecting) inView.current.add(target);
            else inView.current.delete(target);
          }
        },
        { rootMargin: UNCOVERED },
      );
      observer.current.observe(row);
      return () => {
        observer.current?.unobserve(row);
        inView.current.delete(row);
      };
    },
    [],
  );
}
