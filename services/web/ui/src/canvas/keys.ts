import type { KeyboardEvent } from "react";

import { dropPast } from "./dropping";
import type { Board } from "./useCommands";
import { nextLink, step, type Direction } from "./walking";

export const KEYS = [
  ["Arrow keys", "Walk the argument"],
  ["K", "Select the links to this element, in turn"],
  ["Space", "Collapse or expand"],
  ["F", "Focus on this subtree, or leave it"],
  ["Enter or F2", "Reword"],
  ["Insert or A", "Add a child"],
  ["L", "Link to a child"],
  ["M", "Move to another parent"],
  ["Shift and ← or →", "Reorder among siblings"],
  ["Delete", "Remove"],
  ["+ − 0", "Zoom in, out, or to fit"],
  ["Escape", "Cancel, or select nothing"],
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
  if (direction) return go(step(scene, id, direction));
  if (event.key === "Escape")
    return commands.choosing ? commands.cancel : () => commands.select(null);
  if (event.key === "Enter" && commands.choosing) return () => commands.choose(id);
  if (!id || !(box ?? scene.arrows.has(id))) return undefined;

  const remove = () => commands.remove(id);
  const onEither = { k: go(nextLink(scene, id)), delete: remove, backspace: remove };
  const onBox = box && {
    " ": () => (box.hidden_children ? commands.expand(box) : commands.collapse(box)),
    f: () => commands.focus(id),
    enter: () => commands.reword(id),
    f2: () => commands.reword(id),
    insert: () => commands.addChild(id),
    a: () => commands.addChild(id),
    l: () => commands.begin("link", id),
    m: () => commands.begin("move", id),
  };
  const actions: Record<string, () => void> = { ...onEither, ...onBox };
  return actions[event.key.toLowerCase()];
}
