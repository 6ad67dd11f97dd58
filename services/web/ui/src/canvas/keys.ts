import type { KeyboardEvent } from "react";

import { dropPast } from "./dropping";
import type { Board } from "./useCommands";
import { nextLink, step, type Direction } from "./walking";

export const KEYS = [
  ["Arrow keys", "Walk the argument"],
  ["K", "Select the links to this element, in turn"],
  ["] and [", "Go to the next or previous change"],
  ["Space", "Collapse or expand"],
  ["F", "Focus on this subtree, or leave it"],
  ["Enter or F2", "Reword"],
  ["Insert", "Add a child"],
  ["Shift and ← or →", "Reorder among siblings"],
  ["Delete", "Remove"],
  ["Ctrl+C and Ctrl+V", "Copy a branch, and paste it under the selection"],
  ["+ − 0", "Zoom in, out, or to fit"],
  ["Escape", "Select nothing"],
] as const;

const DIRECTIONS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

/** What a key does just now, if anything. */
export function actionFor(event: KeyboardEvent, board: Board): (() => void) | undefined {
  const { scene, commands, selectedId: id } = board;
  const [direction, box] = [DIRECTIONS[event.key], scene.boxes.get(id ?? "")];
  const go = (to: string | undefined) => () => {
    if (to) commands.select(to);
  };

  if (box && event.shiftKey && (direction === "left" || direction === "right")) {
    const gesture = { kind: "move", source: box.id } as const;
    return () => commands.drop(gesture, dropPast(scene, box.id, direction));
  }
  if (direction === "down" && box?.hidden_children && !box.shown_children) {
    return () => commands.expand(box);
  }
  // From a selection that is not drawn yet, a step would start at the top.
  const isDrawn = Boolean(box) || scene.arrows.has(id ?? "");
  if (direction && (isDrawn || !id)) return go(step(scene, id, direction));
  if (event.key === "]") return () => commands.visitChange(1);
  if (event.key === "[") return () => commands.visitChange(-1);
  if (event.key === "Escape") return () => commands.select(null);
  if (!id || !isDrawn) return undefined;

  const remove = () => commands.remove(id);
  const onEither = { k: go(nextLink(scene, id)), delete: remove, backspace: remove };
  const onBox = box && {
    " ": () => (box.hidden_children ? commands.expand(box) : commands.collapse(box)),
    f: () => commands.focus(id),
    enter: () => commands.reword(id),
    f2: () => commands.reword(id),
    insert: () => commands.addChild(id),
  };
  const actions: Record<string, () => void> = { ...onEither, ...onBox };
  return actions[event.key.toLowerCase()];
}
