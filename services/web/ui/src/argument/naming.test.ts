import { describe, expect, test } from "vitest";

import { groupNaming, withNames, withoutDigest, withoutIds } from "./naming";
import { counted, languageName, listed } from "./words";

describe("the names of groups", () => {
  const named = groupNaming([{ id: "grp-0a", title: "Costs $& (net)" }]);

  test("stand in for their ids, once", () => {
    expect(named("Needs grp-0a.")).toBe("Needs “Costs $& (net)”.");
    expect(named("Group grp-0a (Costs $& (net)) broke.")).toBe("Group “Costs $& (net)” broke.");
  });

  test("leave an unknown group's id, though it begins like a known one", () => {
    expect(named("Needs grp-0ab.")).toBe("Needs grp-0ab.");
  });
});

describe("the names of elements", () => {
  test("stand in for the ids that the sentence is about, and no other brackets", () => {
    const sentence = "_x1 (Brakes (front)) repeats G2 (Steering), in part (mostly).";
    expect(withoutIds(sentence, ["_x1"])).toBe(
      "Brakes (front) repeats G2 (Steering), in part (mostly).",
    );
  });

  test("do not match the end of a longer id", () => {
    expect(withoutIds("a.G1 (Brakes) is open.", ["G1"])).toBe("a.G1 (Brakes) is open.");
  });

  test("stand in for both ends of a link, and leave quoted words alone", () => {
    const sentence = "The link from a (Top) to b (Sub) says “stops (mostly)”.";
    expect(withNames(sentence, ["L-0123456789abcdef", null])).toBe(
      "The link from Top to Sub says “stops (mostly)”.",
    );
  });

  test("leave a quotation as it was written, though it spells an id", () => {
    expect(withNames("G1 (Top) says “see G1 (draft)”.", ["G1"])).toBe("Top says “see G1 (draft)”.");
  });
});

test("changed evidence is told without its old digest", () => {
  expect(withoutDigest(`The evidence for Sn1 is no longer sha256:${"0".repeat(64)}.`)).toBe(
    "The evidence for Sn1 is no longer the same file.",
  );
});

test("a long list counts what it leaves out", () => {
  expect(listed(["a", "b", "c"])).toBe("a, b, and c");
  expect(listed(["a", "b", "c", "d"])).toBe("a, b, c, and 1 other");
  expect(listed(["a", "b"], 3, 40)).toBe("a, b, and 38 others");
  expect(counted(0, "advisory", "advisories")).toBe("0 advisories");
});

test("a language that is no valid tag is shown as the file has it", () => {
  expect([languageName("ja"), languageName("not a tag")]).toEqual(["Japanese", "not a tag"]);
});
