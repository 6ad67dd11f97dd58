/** Where the arrow keys lead. */
import { centre, homeOf, least, type Box, type Scene } from "./scene";

export type Direction = "up" | "down" | "left" | "right";

export function step(scene: Scene, from: string | null, direction: Direction): string | undefined {
  const arrow = scene.arrows.get(from ?? "");
  if (arrow) return direction === "up" || direction === "left" ? arrow.parent : arrow.child;
  const box = scene.boxes.get(from ?? "");
  if (!box) return scene.frame.boxes[0]?.id;
  if (direction === "left" || direction === "right") return across(scene, box, direction)?.id;
  const stacked = box.beside ? inStack(scene, box, direction) : undefined;
  if (stacked) return stacked.id;
  if (direction === "up") return homeOf(scene, box)?.parent ?? nextPart(scene, box, -1)?.id;
  const children = childrenOf(scene, box.id).filter((child) => !child.beside);
  const nearest = least(children, (child) => Math.abs(centre(child).x - centre(box).x));
  return (nearest ?? (box.hidden_children ? undefined : nextPart(scene, box, 1)))?.id;
}

/** Steps through the links that end at an element, and then back to the element. */
export function nextLink(scene: Scene, from: string): string | undefined {
  const element = scene.arrows.get(from)?.child ?? from;
  const ids = scene.frame.arrows.filter((arrow) => arrow.child === element).map(({ id }) => id);
  return ids[ids.indexOf(from) + 1] ?? element;
}

function childrenOf(scene: Scene, id: string): Box[] {
  return (scene.below.get(id) ?? []).flatMap((arrow) => scene.boxes.get(arrow.child) ?? []);
}

/** The middle of the row that the box stands in. */
function rowOf(scene: Scene, box: Box): number {
  const host = box.beside ? scene.boxes.get(homeOf(scene, box)?.parent ?? "") : undefined;
  return Math.round(centre(host ?? box).y);
}

function across(scene: Scene, box: Box, direction: "left" | "right") {
  const gap = (other: Box) =>
    direction === "right" ? other.x - box.x - box.width : box.x - other.x - other.width;
  const row = rowOf(scene, box);
  const ahead = scene.frame.boxes.filter((other) => gap(other) > 0 && rowOf(scene, other) === row);
  return least(ahead, (other) => gap(other) + Math.abs(centre(other).y - centre(box).y) / 100);
}

function inStack(scene: Scene, box: Box, direction: "up" | "down") {
  const rise = (other: Box) => (other.y - box.y) * (direction === "down" ? 1 : -1);
  const stack = childrenOf(scene, homeOf(scene, box)?.parent ?? "").filter(
    (other) => other.beside && other.x < box.x + box.width && box.x < other.x + other.width,
  );
  return least(
    stack.filter((other) => rise(other) > 0),
    rise,
  );
}

/** No link leads to a separate argument, so the keys go on to the next root above or below. */
function nextPart(scene: Scene, box: Box, sign: number) {
  const rise = (other: Box) => (rowOf(scene, other) - rowOf(scene, box)) * sign;
  return least(
    scene.frame.boxes.filter((other) => !other.home && rise(other) > 0),
    rise,
  );
}
