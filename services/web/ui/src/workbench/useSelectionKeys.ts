import { cache } from "../api/cache";
import { elementQuery, linkQuery } from "../api/queries";
import { holdKeys } from "../controls/keyboard";
import { notify, notifyFailure } from "../controls/Notices";
import { elementActions, linkActions, SHORTCUTS } from "../editing/actions";
import type { Editor } from "../editing/editor";
import { citedBy } from "../editing/edits";
import { selectionIn, useLens } from "./place";
import { useShortcuts } from "./useShortcuts";

/** Each key acts on what is selected as it is pressed, though that may not have been read yet. */
export function useSelectionKeys(
  editor: Editor,
  reword: (id: string, cites: string | null) => void,
) {
  const lens = useLens();
  // What news has outdated is read again. The rest is what the inspector shows.
  const known = { staleTime: Infinity };

  async function actionsNow() {
    const selection = selectionIn(new URLSearchParams(location.search));
    if (!selection) return [];
    if (selection.kind === "link") {
      return linkActions(editor, await cache.query({ ...linkQuery(lens, selection.id), ...known }));
    }
    const element = await cache.query({ ...elementQuery(lens, selection.id), ...known });
    return elementActions(editor, element, () => reword(element.id, citedBy(element)));
  }

  async function press(shortcut: string) {
    const action = (await actionsNow()).find((each) => each.shortcut === shortcut);
    if (action?.reason) notify(action.reason);
    else action?.run();
  }

  useShortcuts(
    SHORTCUTS.map((shortcut) => ({
      shortcut,
      run: () => void holdKeys(() => press(shortcut)).catch(notifyFailure),
    })),
  );
}
