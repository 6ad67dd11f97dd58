/** Comments that were new to the reader stay marked, and in view, until they leave the page. */
import { useEffect, useRef, useState } from "react";

import { refresh } from "../api/cache";
import { answer, api } from "../api/client";
import { CASE } from "../api/queries";
import { useOpenCase } from "../cases/openCase";
import { inThread, unreadCountQuery, type Thread } from "./queries";

/** These, and all that were among them since the component appeared. */
export function useEver(ids: string[]): ReadonlySet<string> {
  const [ever, setEver] = useState(() => new Set(ids));
  if (ids.some((id) => !ever.has(id))) setEver(new Set([...ever, ...ids]));
  return ever;
}

/** Tells the server once the thread has been on the screen. */
export function useMarkRead({ id, unread }: Thread) {
  const caseId = useOpenCase().kase.id;
  const frame = useRef<HTMLElement>(null);
  const last = unread.at(-1);
  useEffect(() => {
    if (!last || !frame.current) return;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      const sent = { params: inThread(caseId, id), body: { up_to: last } };
      answer(api.PUT(`${CASE}/comments/{comment_id}/read`, sent)).then(
        () => refresh({ queryKey: unreadCountQuery(caseId).queryKey }),
        // It stays unread, which loses nothing.
        () => undefined,
      );
    });
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [caseId, id, last]);
  return frame;
}
