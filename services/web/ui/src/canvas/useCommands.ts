/** What can be done on the canvas, whether by pointer, toolbar or key. */
import { createContext, use, useState } from "react";

import { notify } from "../controls/Notices";
import { complete, dropOn, type Drop, type Gesture } from "./dropping";
import { collapsed, expanded, type Opening } from "./opening";
import type { CanvasProps } from "./props";
import { selectionOf, under, type Box, type Scene } from "./scene";

export function useCommands(
  props: CanvasProps,
  scene: Scene,
  opening: Opening,
  setOpening: (opening: Opening) => void,
) {
  const { editing, selectedId, onSelect } = props;
  /** A link or move whose other end is still to be chosen. */
  const [choosing, setChoosing] = useState<Gesture | null>(null);
  if (choosing && editing.disabledReason) setChoosing(null);

  /** Why this element or link cannot be edited. */
  function obstacle(id: string): string | null {
    const removed = (scene.boxes.get(id) ?? scene.arrows.get(id))?.change === "removed";
    return editing.disabledReason ?? (removed ? "The draft has removed this." : null);
  }

  const edit = (action: (id: string) => void) => (id: string) => {
    const reason = obstacle(id);
    if (reason) notify(reason);
    else action(id);
  };

  function select(id: string | null) {
    onSelect(id === null ? null : selectionOf(scene, id));
  }

  function drop(gesture: Gesture, where: Drop | null) {
    if (where) edit(() => complete(scene, gesture, where, editing))(gesture.source);
  }

  function choose(id: string | null) {
    const where = choosing && dropOn(scene, choosing, id);
    if (!where) return;
    setChoosing(null);
    drop(choosing, where);
  }

  return {
    obstacle,
    select,
    drop,
    choosing,
    choose,
    cancel: () => setChoosing(null),
    begin: (kind: Gesture["kind"], id: string) => edit(() => setChoosing({ kind, source: id }))(id),
    reword: edit(editing.onRewordingChange),
    addChild: edit(editing.addChild),
    remove: edit((id) => editing.remove(selectionOf(scene, id))),
    focus: (id: string) => props.onFocus(id === props.focusId ? null : id),
    expand: (box: Box) => setOpening(expanded(opening, box)),
    collapse(box: Box) {
      if (under(scene, box.id).has(selectedId ?? "")) select(box.id);
      setOpening(collapsed(opening, scene, box));
    },
  };
}

export type Commands = ReturnType<typeof useCommands>;

export interface Board extends Pick<CanvasProps, "groups" | "selectedId" | "focusId"> {
  scene: Scene;
  commands: Commands;
}

export const BoardContext = createContext<Board | null>(null);

export function useBoard(): Board {
  const board = use(BoardContext);
  if (!board) throw new Error("This part belongs inside the canvas.");
  return board;
}
