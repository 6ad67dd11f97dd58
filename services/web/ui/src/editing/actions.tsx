/** What can be done to the selection, and why not. */
import {
  ClipboardPaste,
  Copy,
  CornerDownRight,
  Diamond,
  FolderInput,
  Link2,
  Pencil,
  Plus,
  Scale,
  Shapes,
  Swords,
  Trash2,
  X,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";

import type { ElementDetail, LinkDetail, Role } from "../api/types";
import { nameOf } from "../argument/words";
import { notify, notifyFailure } from "../controls/Notices";
import { AddElement } from "./AddElement";
import { Challenge, SettleChallenge } from "./Challenges";
import { ChangeRole } from "./Details";
import { sendGesture } from "./EditDialog";
import type { Editor } from "./editor";
import { edit, editOfLink } from "./edits";
import { MoveToModule } from "./Modules";
import { LinkTo, Move } from "./Relink";
import { RemoveElement, RemoveLink } from "./Remove";

export const SHORTCUTS = [
  ..."a e l m o x r u d s".split(" "),
  "Delete",
  "Ctrl+c",
  "Ctrl+v",
] as const;

export interface Action {
  label: string;
  icon: LucideIcon;
  /** One of SHORTCUTS. */
  shortcut: string;
  reason: string | null;
  run: () => void;
}

const isBranch = (role: Role) => role === "goal" || role === "strategy";

export function whyNoChildren({ role }: { role: Role }): string | null {
  return isBranch(role) || role === "other" ? null : "Only a goal or a strategy has children.";
}

export function whyNotEdit(editor: Editor, { change }: ElementDetail | LinkDetail): string | null {
  const removed = "The draft removes this. Undo that, or reject its group, to bring it back.";
  return editor.reason ?? (change === "removed" ? removed : null);
}

export function markUndeveloped(editor: Editor, element: ElementDetail, undeveloped: boolean) {
  const title = `Mark ${nameOf(element)} ${undeveloped ? "undeveloped" : "developed"}`;
  const type = undeveloped ? "SetUndeveloped" : "ClearUndeveloped";
  return sendGesture(editor, edit(title, [element], { type, element: element.id }));
}

export function markDefeated(
  editor: Editor,
  subject: ElementDetail | LinkDetail,
  defeated: boolean,
) {
  const ends = "ends" in subject ? subject.ends : [subject];
  const name = ("ends" in subject ? "the link from " : "") + ends.map(nameOf).join(" to ");
  const title = defeated ? `Mark ${name} defeated` : `Clear the defeat of ${name}`;
  const type = defeated ? "SetDefeated" : "ClearDefeated";
  const operation = { type, element: subject.id } as const;
  return sendGesture(
    editor,
    "ends" in subject ? editOfLink(title, subject, operation) : edit(title, [subject], operation),
  );
}

/** `defeated` is also true of what an upheld challenge defeats, and that has no mark to clear. */
function defeatAction(editor: Editor, subject: ElementDetail | LinkDetail): Action {
  const marked = subject.status_causes.some(
    (each) => each.cause === "marked-defeated" && each.subject === subject.id,
  );
  return builder(editor, subject).action(
    marked ? "Clear defeat" : "Mark defeated",
    X,
    "d",
    () => void markDefeated(editor, subject, !marked).catch(notifyFailure),
    subject.defeated && !marked ? "An upheld challenge defeats it. Settle that instead." : null,
  );
}

function paste(editor: Editor, parent: ElementDetail) {
  const copied = editor.copied.get();
  if (!copied) {
    notify("Copy a branch of this case first.");
    return;
  }
  const title = `Paste a copy of ${copied.name} under ${nameOf(parent)}`;
  const copy = { type: "CopyBranch", element: copied.id, parent: parent.id, ref: "$new" } as const;
  sendGesture(editor, edit(title, [parent], copy)).catch(notifyFailure);
}

function builder(editor: Editor, subject: ElementDetail | LinkDetail) {
  const barred = whyNotEdit(editor, subject);
  return {
    action: (
      label: string,
      icon: LucideIcon,
      shortcut: string,
      run: () => void,
      reason?: string | null,
    ) => ({
      label,
      icon,
      shortcut,
      run,
      reason: barred ?? reason ?? null,
    }),
    open: (dialog: (props: { editor: Editor; onClose: () => void }) => ReactNode) => () =>
      void editor.ask((onClose) => dialog({ editor, onClose })),
  };
}

export function elementActions(
  editor: Editor,
  element: ElementDetail,
  reword: () => void,
): Action[] {
  const { action, open } = builder(editor, element);
  const { undeveloped } = element;
  const childless = whyNoChildren(element);
  return [
    action(
      "Add child",
      Plus,
      "a",
      open((p) => <AddElement {...p} parent={element} />),
      childless,
    ),
    action("Reword", Pencil, "e", reword),
    action(
      "Link",
      Link2,
      "l",
      open((p) => <LinkTo {...p} parent={element} />),
      childless,
    ),
    action(
      "Move",
      CornerDownRight,
      "m",
      open((p) => <Move {...p} element={element} />),
    ),
    action(
      "To module",
      FolderInput,
      "o",
      open((p) => <MoveToModule {...p} element={element} />),
    ),
    {
      ...action("Copy", Copy, "Ctrl+c", () => {
        editor.copied.set({ id: element.id, name: nameOf(element) });
        notify(`${nameOf(element)} is copied, with its branch. Paste it under a goal or strategy.`);
      }),
      reason: element.change === "removed" ? whyNotEdit(editor, element) : null,
    },
    action("Paste", ClipboardPaste, "Ctrl+v", () => paste(editor, element), childless),
    action(
      "Challenge",
      Swords,
      "x",
      open((p) => <Challenge {...p} subject={element} />),
    ),
    action(
      "Role",
      Shapes,
      "r",
      open((p) => <ChangeRole {...p} element={element} />),
      element.cites && "An away element has the role of what it stands for.",
    ),
    action(
      undeveloped ? "Developed" : "Undeveloped",
      Diamond,
      "u",
      () => void markUndeveloped(editor, element, !undeveloped).catch(notifyFailure),
      undeveloped || isBranch(element.role)
        ? null
        : "Only a goal or a strategy can be undeveloped.",
    ),
    defeatAction(editor, element),
    action(
      "Remove",
      Trash2,
      "Delete",
      open((p) => <RemoveElement {...p} element={element} />),
    ),
  ];
}

export function linkActions(editor: Editor, link: LinkDetail): Action[] {
  const { action, open } = builder(editor, link);
  const settle = action(
    "Settle",
    Scale,
    "s",
    open((p) => <SettleChallenge {...p} link={link} />),
  );
  return [
    link.kind === "challenged_by" ? settle : defeatAction(editor, link),
    action(
      "Challenge",
      Swords,
      "x",
      open((p) => <Challenge {...p} subject={link} />),
    ),
    action(
      "Remove",
      Trash2,
      "Delete",
      open((p) => <RemoveLink {...p} link={link} />),
    ),
  ];
}
