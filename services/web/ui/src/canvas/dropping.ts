/** What it means to let go of a box, or of a new link, at some place. */
import type { XYPosition } from "@xyflow/react";

import type { Editing } from "./props";
import { homeOf, overlap, placed, type Box, type Scene } from "./scene";

export interface Gesture {
  kind: "link" | "move";
  source: string;
}

export interface Drop {
  target: Box;
  /** Set when it goes beside the target, among its siblings, rather than under it. */
  side?: "left" | "right";
}

/** How far beside a box the place for a new sibling reaches. */
const GAP = 48;

/** A box with several parents moves away from the one that it is drawn under. */
function parentOf(scene: Scene, id: string): string | null {
  const box = scene.boxes.get(id);
  const home = box && homeOf(scene, box);
  return home && home.change !== "removed" ? home.parent : null;
}

function supporters(scene: Scene, parent: string | null): string[] {
  return (scene.below.get(parent ?? "") ?? [])
    .filter((arrow) => arrow.kind === "supported_by" && arrow.change !== "removed")
    .map((arrow) => arrow.child);
}

function dropOn(scene: Scene, gesture: Gesture, target: Box): Drop | null {
  if (target.id === gesture.source || target.change === "removed") return null;
  const leaf = !["goal", "strategy", "other"].includes(target.role);
  return gesture.kind === "move" && (leaf || target.id === parentOf(scene, gesture.source))
    ? null
    : { target };
}

export function dropAt(scene: Scene, gesture: Gesture, point: XYPosition): Drop | null {
  const within = (reach: number) => (box: Box) =>
    overlap(placed(scene, box), { x: point.x - reach, y: point.y, width: 2 * reach, height: 0 });
  const over = scene.frame.boxes.find(within(0));
  if (over) return dropOn(scene, gesture, over);
  if (gesture.kind === "link" || scene.boxes.get(gesture.source)?.beside) return null;
  const target = scene.frame.boxes
    .filter(within(GAP))
    .find(({ id }) => id !== gesture.source && supporters(scene, parentOf(scene, id)).includes(id));
  if (!target || parentOf(scene, target.id) === gesture.source) return null;
  return { target, side: point.x < placed(scene, target).x ? "left" : "right" };
}

/** The drop that swaps a box with its neighbour among its siblings. */
export function dropPast(scene: Scene, id: string, side: "left" | "right"): Drop | null {
  const siblings = supporters(scene, parentOf(scene, id));
  const at = siblings.indexOf(id);
  const target = scene.boxes.get(siblings[at + (side === "left" ? -1 : 1)] ?? "");
  return at >= 0 && target ? { target, side } : null;
}

export function complete(scene: Scene, { kind, source }: Gesture, drop: Drop, editing: Editing) {
  const [{ id }, from] = [drop.target, parentOf(scene, source)];
  const parent = drop.side ? parentOf(scene, id) : id;
  if (!parent) return;
  if (kind === "link") {
    editing.link(source, parent);
    return;
  }
  const siblings = supporters(scene, parent);
  const after = (sibling: string) => siblings[siblings.indexOf(sibling) + 1];
  const before = drop.side && (drop.side === "left" ? id : after(id));
  const stays = parent === from && (before === source || before === after(source));
  if (!stays) editing.move(source, parent, from, before);
}
