import { useEffect, useEffectEvent, useState } from "react";

import { refreshCase } from "../api/cache";
import { caseAddress } from "../api/upload";

const PAUSE_MS = 150;
const RECONNECT_MS = 2_000;

/** Keeps what is shown of a case up to date. Gives whether the server can be heard. */
export function useLive(caseId: string, revision: number): boolean {
  const [connected, setConnected] = useState(true);
  const shown = useEffectEvent(() => revision);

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
        dropped = false;
      };
      source.onmessage = () => void catchUp();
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
