/** Attaching a file: it is uploaded, and then its digest is an edit like any other. */
import type { DragEvent } from "react";

import { cache } from "../api/cache";
import { elementQuery } from "../api/queries";
import type { ElementDetail, EvidenceFile } from "../api/types";
import { caseAddress, upload } from "../api/upload";
import { nameOf } from "../argument/words";
import { dismissNotice, notify, notifyFailure } from "../controls/Notices";
import { MOST_BYTES, sizeInWords } from "../evidence/sizes";
import { whyNotEdit } from "./actions";
import { sendGesture } from "./EditDialog";
import type { Editor } from "./editor";
import { citedBy, edit } from "./edits";

export async function attach(editor: Editor, element: ElementDetail, [file, ...more]: File[]) {
  const reason = whyNotEdit(editor, element);
  if (reason) throw new Error(reason);
  if (!file || more.length) throw new Error("Attach one file. A pipeline can send a folder.");
  if (citedBy(element)) throw new Error("This stands for another element. Attach the file there.");
  if (file.size > MOST_BYTES) {
    throw new Error(`${file.name} is larger than ${sizeInWords(MOST_BYTES)}, the limit.`);
  }
  const { digest, name } = await upload<EvidenceFile>(
    `${caseAddress(editor.lens.caseId)}/files`,
    [file],
    { onProgress: (part) => notify(`Uploading ${file.name}: ${Math.floor(100 * part)}%`) },
  );
  if (digest === element.evidence?.digest) {
    notify(`${nameOf(element)} now has ${name}, the very file that its record names.`);
    return;
  }
  dismissNotice();
  const operation = { type: "SetEvidence", element: element.id, digest } as const;
  await sendGesture(editor, edit(`Attach ${name} to ${nameOf(element)}`, [element], operation));
}

/** Props for an element that takes dropped files. They go to the `data-evidence-of` around them. */
export function takingFiles(editor: Editor) {
  const hasFiles = (event: DragEvent) => event.dataTransfer.types.includes("Files");
  const mark = (event: DragEvent, isOver: boolean) => {
    const holder = (event.target as Element).closest<HTMLElement>("[data-evidence-of]");
    holder?.toggleAttribute("data-taking-file", isOver);
    return holder;
  };
  return {
    onDragOver(event: DragEvent) {
      if (!hasFiles(event)) return;
      // Also beside a solution, where the browser would leave the page to show the file.
      event.preventDefault();
      mark(event, true);
    },
    onDragLeave: (event: DragEvent) => void mark(event, false),
    onDrop(event: DragEvent) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      const id = mark(event, false)?.dataset.evidenceOf;
      const files = [...event.dataTransfer.files];
      const isFolder = event.dataTransfer.items[0]?.webkitGetAsEntry()?.isDirectory;
      if (!id) notify("Drop the file on a solution or a context.");
      else if (editor.reason) notify(editor.reason);
      else {
        cache
          .query(elementQuery(editor.lens, id))
          .then((element) => attach(editor, element, isFolder ? [] : files))
          .catch(notifyFailure);
      }
    },
  };
}
