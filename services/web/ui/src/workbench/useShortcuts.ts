import { useEffect, useEffectEvent } from "react";

import { notify } from "../controls/Notices";

export interface Shortcut {
  /** A value of KeyboardEvent.key, with "Ctrl+" before it if Control or Command is held. */
  shortcut: string;
  reason?: string | null;
  run: () => void;
}

/** Keys that work anywhere but in a field or a dialog. The canvas has the first say. */
export function useShortcuts(shortcuts: Shortcut[]) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const typing = (event.target as Element).closest("input, textarea, select, dialog");
    if (typing || event.defaultPrevented || event.altKey || event.repeat) return;
    const held = event.ctrlKey || event.metaKey;
    // Ctrl+Shift+Z means redo everywhere else, so it must not undo here.
    if (held && event.shiftKey) return;
    const pressed = `${held ? "Ctrl+" : ""}${event.key}`.toLowerCase();
    const found = shortcuts.find(({ shortcut }) => shortcut.toLowerCase() === pressed);
    if (!found) return;
    event.preventDefault();
    if (found.reason) notify(found.reason);
    else found.run();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}
