import { expect, test } from "vitest";

import type { Finding, Group } from "../api/types";
import { dependentsOf, isConflict, neededBy, promotable } from "./dependencies";

const group = (id: string, ...depends_on: string[]) => ({ id, depends_on }) as Group;
const ids = (groups: Group[]) => groups.map(({ id }) => id).sort();

const [base, left, right, top] = [
  group("base", "promoted long ago"),
  group("left", "base"),
  group("right", "base"),
  group("top", "left", "right"),
];
const all = [top, right, left, base, group("apart")];

test("a group needs all that lies below it, each once", () => {
  expect(ids(neededBy([top], all))).toEqual(["base", "left", "right"]);
});

test("what is chosen already is not needed besides", () => {
  expect(ids(neededBy([top, base], all))).toEqual(["left", "right"]);
});

test("the dependents of a group include those that need it through others", () => {
  expect(ids(dependentsOf(base, all))).toEqual(["left", "right", "top"]);
  expect(dependentsOf(top, all)).toEqual([]);
});

test("groups that need each other end the search", () => {
  const [one, other] = [group("one", "other"), group("other", "one")];
  expect(neededBy([one], [one, other])).toEqual([other]);
});

test("a group that needs one that was sent back cannot be planned, and the rest can", () => {
  const now = all.map((each): Group => ({ ...each, state: each === left ? "building" : "ready" }));
  expect(ids(promotable(["top", "left", "right", "gone"], now))).toEqual(["right"]);
});

test("building on one's own work is no conflict, but working beside it or another's is", () => {
  const between = (...groups: string[]) => ({ groups, guideline: null }) as Finding;
  expect(isConflict(between("base", "top"), all)).toBe(false);
  expect(isConflict(between("left", "right"), all)).toBe(true);
  expect(isConflict(between("base", "left"), [base, { ...left, agent: "scout" }])).toBe(true);
});
