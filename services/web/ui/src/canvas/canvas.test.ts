import { describe, expect, test, vi } from "vitest";

import { complete, dropAt, dropPast, type Drop } from "./dropping";
import { collapsed, expanded, queryOf, revealing, UNTOUCHED } from "./opening";
import type { Editing } from "./props";
import { anchored, BLANK, rectOf, sceneOf, under, type Arrow, type Box, type Frame } from "./scene";
import { nextLink, step } from "./walking";

type Place = [id: string, x: number, y: number, parent?: string, more?: Partial<Box>];

function frameOf(places: Place[], ...others: [parent: string, child: string][]): Frame {
  const arrow = (parent: string, child: string, kind = "supported_by") =>
    ({ id: `${parent}>${child}`, parent, child, kind }) as Arrow;
  const boxes = places.map(([id, x, y, parent, more]) => {
    const home = parent ? `${parent}>${id}` : null;
    return { id, x, y, width: 100, height: 50, role: "goal", home, shown_children: 0, ...more };
  }) as Box[];
  const arrows = places.flatMap(([id, , , parent, more]) =>
    parent ? arrow(parent, id, more?.beside ? "in_context_of" : undefined) : [],
  );
  return { ...BLANK.frame, boxes, arrows: [...arrows, ...others.map((ends) => arrow(...ends))] };
}

// Top has a context beside it and A, B and C below. Proof is drawn under A, and supports B too.
const PLACES: Place[] = [
  ["Top", 200, 0],
  ["Context", 400, 0, "Top", { role: "context", beside: true }],
  ["A", 0, 100, "Top"],
  ["B", 200, 100, "Top"],
  ["C", 400, 100, "Top"],
  ["Proof", 0, 200, "A", { role: "solution" }],
  ["Apart", 0, 400],
];
const scene = sceneOf(frameOf(PLACES, ["B", "Proof"]));
const box = (id: string) => scene.boxes.get(id) as Box;

describe("letting go of a box", () => {
  function moves(source: string, drop: Drop | null) {
    const move = vi.fn<Editing["move"]>();
    if (drop) complete(scene, { kind: "move", source }, drop, { move } as unknown as Editing);
    return move.mock.calls;
  }
  const at = (source: string, x: number, y: number) =>
    moves(source, dropAt(scene, { kind: "move", source }, { x, y }));

  test("on a goal moves it from the parent that it is drawn under", () => {
    expect(at("Proof", 450, 120)).toEqual([["Proof", "C", "A", undefined]]);
  });

  test("beside a sibling puts it before the one on its right, or last", () => {
    expect(at("C", 180, 120)).toEqual([["C", "Top", "Top", "B"]]);
    expect(at("A", 320, 120)).toEqual([["A", "Top", "Top", "C"]]);
    expect(at("A", 520, 120)).toEqual([["A", "Top", "Top", undefined]]);
  });

  test.each([
    ["on itself", "B", 250, 120],
    ["on its parent", "B", 250, 20],
    ["on a solution", "B", 50, 220],
    ["where it already is, right of its neighbour", "B", 120, 120],
    ["where it already is, left of its neighbour", "B", 380, 120],
    ["beside its own child", "A", 120, 220],
    ["among goals, when it is a context", "Context", 180, 120],
    ["on nothing", "B", 900, 900],
  ])("%s changes nothing", (_, source, x, y) => {
    expect(at(source, x, y)).toEqual([]);
  });

  test("by the keys swaps it with its neighbour, and stops at the ends", () => {
    expect(moves("B", dropPast(scene, "B", "left"))).toEqual([["B", "Top", "Top", "A"]]);
    expect([dropPast(scene, "A", "left"), dropPast(scene, "C", "right")]).toEqual([null, null]);
  });
});

describe("the arrow keys", () => {
  test.each([
    [null, "down", "Top"],
    ["Top", "down", "B"],
    ["Top", "right", "Context"],
    ["Context", "up", "Top"],
    ["A", "right", "B"],
    ["A", "left", undefined],
    ["Proof", "up", "A"],
    ["Proof", "down", "Apart"],
    ["Apart", "up", "Top"],
    ["B>Proof", "up", "B"],
  ] as const)("lead from %s %s to %s", (from, direction, to) => {
    expect(step(scene, from, direction)).toBe(to);
  });

  test("visit each link to an element, and come back", () => {
    const visited = ["Proof", "A>Proof", "B>Proof"].map((id) => nextLink(scene, id));
    expect(visited).toEqual(["A>Proof", "B>Proof", "Proof"]);
  });
});

describe("a new frame", () => {
  const view = { x: 0, y: 0, width: 500, height: 250 };
  const spread = frameOf(PLACES.map(([id, x, y, ...rest]) => [id, 2 * x, 2 * y, ...rest]));
  const keepsInPlace = (preferred: string, id: string) =>
    expect(rectOf(anchored(scene, spread, view, [preferred]) ?? BLANK, id)).toEqual(
      rectOf(scene, id),
    );

  test("keeps the chosen box where it was", () => keepsInPlace("C", "C"));
  test("keeps the most central box when the chosen is out of view", () =>
    keepsInPlace("Apart", "B"));
  test("with nothing in common has no anchor", () => {
    expect(anchored(scene, frameOf([["Other", 0, 0]]), view, [])).toBeNull();
  });
});

describe("opening and closing", () => {
  test("closing a box forgets what was revealed under it, or it would open again", () => {
    const opening = ["Proof", "C"].reduce(revealing, expanded(UNTOUCHED, box("A")));
    expect(queryOf(opening)).toMatchObject({ expanded: "A:20", reveal: "Proof,C" });
    const closed = queryOf(collapsed(opening, scene, box("A")));
    expect(closed).toMatchObject({ collapsed: "A", expanded: "", reveal: "C" });
  });

  test("a long sitting keeps the address short, and the latest choice", () => {
    const boxes = Array.from({ length: 500 }, (_, n) => ({ ...box("A"), id: `G${n}` }));
    const asked = queryOf(boxes.reduce(expanded, UNTOUCHED)).expanded.split(",");
    expect(asked.length).toBeLessThan(100);
    expect(asked.at(-1)).toBe("G499:20");
  });

  test("what lies under a box is found though support goes round in a circle", () => {
    const circle = sceneOf(frameOf(PLACES, ["Proof", "A"]));
    expect([...under(circle, "A")].sort()).toEqual(["A>Proof", "Proof", "Proof>A"]);
  });
});
