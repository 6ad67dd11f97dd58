import { useEffect, useEffectEvent, useState } from "react";

import { refreshRuns } from "../ai/runs";
import { cache, refreshCase } from "../api/cache";
import { caseAddress } from "../api/upload";
import { threadsKey } from "../comments/queries";
import { impactKey } from "../impact/suspects";

// A round is about a dozen reads, and they count against the person's rate limit.
const PAUSE_MS = 250;
const RECONNECT_MS = 2_000;

/** Keeps what is shown of a case up to date. Gives whether the server can be heard. */
export function useLive(caseId: string, revision: number, onCleared: () => void): boolean {
  const [connected, setConnected] = useState(true);
  const shown = useEffectEvent(() => revision);
  const cleared = useEffectEvent(onCleared);

  useEffect(() => {
    let source: EventSource | undefined;
    let timer: number | undefined;
    let wanted = false;
    let reading = false;
    let dropped = false;

    // One round of reads at a time: starting afresh at each event would starve under a busy agent.
    async function catchUp() {
      wanted = true;
      if (reading) return;
      reading = true;
      while (wanted) {
        wanted = false;
        await refreshCase(caseId);
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
      reading = false;
    }

    const readThreads = () => void cache.invalidateQueries({ queryKey: threadsKey(caseId) });
    const readImpact = () => void cache.invalidateQueries({ queryKey: impactKey(caseId) });

    function disconnect() {
      window.clearTimeout(timer);
      source?.close();
    }

    // EventSource gives up for good after an error status, so reconnecting is done here.
    function drop() {
      disconnect();
      dropped = true;
      setConnected(false);
      timer = window.setTimeout(connect, RECONNECT_MS);
    }

    // A browser allows six connections to a host, so tabs that nobody is looking at hold none.
    function connect() {
      disconnect();
      if (document.hidden) return;
      source = new EventSource(`${caseAddress(caseId)}/events?after_revision=${shown()}`);
      source.onopen = () => {
        setConnected(true);
        // Reads may have failed meanwhile, and members and consents change without an event.
        if (dropped) void catchUp();
        if (dropped) readImpact();
        // Unlike revisions, comments made before the stream opened are not replayed.
        else readThreads();
        dropped = false;
      };
      source.onmessage = () => void catchUp();
      source.addEventListener("waiver", () => void catchUp());
      source.addEventListener("review", () => void refreshRuns(caseId));
      source.addEventListener("comment", readThreads);
      source.addEventListener("baseline", () => void catchUp());
      source.addEventListener("impact", () => cleared());
      source.onerror = drop;
      // The session or the membership has ended. Reading again shows which.
      source.addEventListener("refused", () => void catchUp());
    }

    connect();
    document.addEventListener("visibilitychange", connect);
    window.addEventListener("offline", drop);
    return () => {
      disconnect();
      document.removeEventListener("visibilitychange", connect);
      window.removeEventListener("offline", drop);
    };
  }, [caseId]);

  return connected;
}
