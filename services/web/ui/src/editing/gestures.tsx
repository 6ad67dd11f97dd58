/** What the canvas's gestures do. */
import { cache } from "../api/cache";
import { elementQuery, linkQuery } from "../api/queries";
import type { Selection } from "../api/types";
import { nameOf } from "../argument/words";
import { holdKeys } from "../controls/keyboard";
import { notify, notifyFailure } from "../controls/Notices";
import { whyNoChildren } from "./actions";
import { AddElement } from "./AddElement";
import { sendGesture } from "./EditDialog";
import type { Editor } from "./editor";
import { citedBy, linking, moving, naturalKind, wordingOf } from "./edits";
import { RemoveElement, RemoveLink } from "./Remove";

export function gesturesOf(editor: Editor) {
  const element = (id: string) => cache.query(elementQuery(editor.lens, id));
  const run = (work: () => Promise<unknown>) => void work().catch(notifyFailure);
  const open = (work: () => Promise<unknown>) => run(() => holdKeys(work));
  return {
    async reword(id: string, text: string, startedFrom: string) {
      try {
        // If the element has gone, the person is still shown what they typed.
        const name = await element(id).then(
          (found) => found.name,
          () => id,
        );
        return await editor.reword(wordingOf(editor.lens, { id, name }, "text"), text, startedFrom);
      } catch (error) {
        notifyFailure(error);
        return false;
      }
    },
    link: (parentId: string, childId: string) =>
      run(async () => {
        const [parent, child] = await Promise.all([element(parentId), element(childId)]);
        await sendGesture(editor, linking(parent, naturalKind(child.role), child));
      }),
    move: (id: string, parentId: string, from?: string | null, before?: string | null) =>
      run(async () => {
        const [moved, parent] = await Promise.all([element(id), element(parentId)]);
        await sendGesture(editor, moving(moved, parent, from ?? undefined, before ?? undefined));
      }),
    addChild: (parentId: string) =>
      open(async () => {
        const parent = await element(parentId);
        const reason = whyNoChildren(parent);
        if (reason) notify(reason);
        else
          void editor.ask((close) => (
            <AddElement editor={editor} parent={parent} onClose={close} />
          ));
      }),
    remove: ({ id, kind }: Selection) =>
      open(async () => {
        if (kind === "link") {
          const link = await cache.query(linkQuery(editor.lens, id));
          return void editor.ask((close) => (
            <RemoveLink editor={editor} link={link} onClose={close} />
          ));
        }
        const found = await element(id);
        void editor.ask((close) => (
          <RemoveElement editor={editor} element={found} onClose={close} />
        ));
      }),
  };
}

/** An away element has no words of its own, so rewording one goes to the element that has them. */
export async function selectOriginal(editor: Editor, cites: string): Promise<string> {
  const seen = new Set([cites]);
  let original = await cache.query(elementQuery(editor.lens, cites));
  for (let next; (next = citedBy(original)) && !seen.has(next); seen.add(next)) {
    original = await cache.query(elementQuery(editor.lens, next));
  }
  editor.go({ selection: { id: original.id, kind: "element" } });
  notify(`That stands for ${nameOf(original)}. Rewording it here changes every citation of it.`);
  return original.id;
}
