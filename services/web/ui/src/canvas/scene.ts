/** A frame from the server, indexed and placed on the canvas. */
import type { Rect, XYPosition } from "@xyflow/react";

import type { Schemas } from "../api/client";
import type { Selection } from "../api/types";

export type Frame = Schemas["Diagram"];
export type Box = Schemas["DiagramBox"];
export type Boxes = ReadonlyMap<string, Box>;
export type Arrow = Schemas["DiagramArrow"];

export interface Scene {
  frame: Frame;
  /** Where the frame's corner lies. Each frame is shifted to fit the view, never the reverse. */
  origin: XYPosition;
  boxes: Map<string, Box>;
  arrows: Map<string, Arrow>;
  /** The arrows by parent, in order. */
  below: Map<string, Arrow[]>;
}

export function sceneOf(frame: Frame, origin: XYPosition = { x: 0, y: 0 }): Scene {
  const below = new Map<string, Arrow[]>();
  for (const arrow of frame.arrows) {
    if (!below.get(arrow.parent)?.push(arrow)) below.set(arrow.parent, [arrow]);
  }
  const boxes = new Map(frame.boxes.map((box) => [box.id, box]));
  return { frame, origin, boxes, arrows: new Map(frame.arrows.map((a) => [a.id, a])), below };
}

export const BLANK = sceneOf({
  width: 0,
  height: 0,
  boxes: [],
  arrows: [],
  depth: 0,
  hidden_roots: 0,
  changed_elements: [],
  changed_links: [],
  full: false,
  view: "accepted",
  working_revision: -1,
  draft_error: null,
});

export const centre = (r: Rect): XYPosition => ({ x: r.x + r.width / 2, y: r.y + r.height / 2 });

export const distance = (a: XYPosition, b: XYPosition) => Math.hypot(a.x - b.x, a.y - b.y);

export const overlap = (a: Rect, b: Rect) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

export function least<T>(items: Iterable<T>, measure: (item: T) => number): T | undefined {
  let best: T | undefined;
  for (const item of items) if (best === undefined || measure(item) < measure(best)) best = item;
  return best;
}

export function placed({ origin }: Scene, { x, y, width, height }: Rect): Rect {
  return { x: x + origin.x, y: y + origin.y, width, height };
}

/** Where a box is on the canvas, or the point that stands for a link. */
export function rectOf(scene: Scene, id: string | null): Rect | null {
  const [box, arrow] = [scene.boxes.get(id ?? ""), scene.arrows.get(id ?? "")];
  if (box) return placed(scene, box);
  return arrow ? placed(scene, { x: arrow.x - 8, y: arrow.y - 8, width: 16, height: 16 }) : null;
}

export function selectionOf(scene: Scene, id: string): Selection {
  return { id, kind: scene.arrows.has(id) ? "link" : "element" };
}

/** What the draft changed, whether or not it is drawn. */
export function changesIn({ frame }: Scene): Selection[] {
  return [
    ...frame.changed_elements.map((id) => ({ id, kind: "element" as const })),
    ...frame.changed_links.map((id) => ({ id, kind: "link" as const })),
  ];
}

export const homeOf = (scene: Scene, box: Box) => scene.arrows.get(box.home ?? "");

/** The ids of the boxes and arrows that are drawn under this one. */
export function under(scene: Scene, id: string): Set<string> {
  const found = new Set([id]);
  for (const parent of found) {
    for (const arrow of scene.below.get(parent) ?? []) found.add(arrow.id).add(arrow.child);
  }
  found.delete(id);
  return found;
}

/**
 * The next frame, shifted so that one box stays exactly where it is: the first of `preferred`
 * that is in view, or else the most central. Null if the two frames share no box.
 */
export function anchored(old: Scene, frame: Frame, view: Rect, preferred: (string | null)[]) {
  const next = sceneOf(frame);
  const shared = old.frame.boxes.filter((box) => next.boxes.has(box.id));
  const seen = shared.filter((box) => overlap(placed(old, box), view));
  const was =
    preferred.flatMap((id) => seen.filter((box) => box.id === id))[0] ??
    least(shared, (box) => distance(centre(placed(old, box)), centre(view)));
  const now = next.boxes.get(was?.id ?? "");
  if (!was || !now) return null;
  const [from, to] = [centre(now), centre(placed(old, was))];
  return { ...next, origin: { x: to.x - from.x, y: to.y - from.y } };
}
