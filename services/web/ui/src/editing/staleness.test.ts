import { beforeEach, describe, expect, test, vi } from "vitest";

import { api, Refusal, type Problem, type Schemas } from "../api/client";
import type { Ask } from "../controls/Prompts";
import { sendAt } from "./sending";
import { sendSince, sendWording } from "./staleness";
import type { Destination, Structural, Wording } from "./types";

vi.mock("./sending", () => ({ sendAt: vi.fn() }));
// The dialogs need a browser, where its tests try them.
vi.mock("./Questions", () => ({}));

/** A case that, like the server, refuses any revision but its latest. */
let log: Partial<Schemas["DraftEvent"]>[];
let sent: string[];
let to: Destination;
const ask = vi.fn<() => Promise<unknown>>();

function happen(elements: string[], more: Partial<Schemas["DraftEvent"]> = {}) {
  const told = { elements, element_count: elements.length, ...more };
  log.push({ revision: log.length + 1, kind: "staged", ...told });
}

beforeEach(({ task }) => {
  [log, sent] = [[], []];
  ask.mockReset().mockResolvedValue(null);
  to = { caseId: task.id, target: "working", username: "me", ask: ask as Ask };
  vi.mocked(sendAt).mockImplementation((_, edit, revision) => {
    if (revision !== log.length) throw new Refusal({ code: "stale-revision" } as Problem);
    sent.push(edit.title);
    happen(["G1"]);
    return Promise.resolve({ revision: log.length, created: {} });
  });
  const events = (_: string, { params }: { params: { query: Record<string, number> } }) => {
    const items = log.slice(params.query.after_revision).slice(0, params.query.limit);
    return Promise.resolve({ data: { items }, response: new Response() });
  };
  vi.spyOn(api, "GET").mockImplementation(events as never);
});

describe("a stale edit of the structure", () => {
  const edit: Structural = { title: "Add", operations: [], touches: { G1: "Top" } };

  test("is sent again unasked when others worked elsewhere", async () => {
    happen(["G2"]);
    await sendSince(to, edit, 0);
    expect([sent, ask.mock.calls.length]).toEqual([["Add"], 0]);
  });

  test.each([
    ["touched its element", () => happen(["G2", "G1"])],
    ["touched more than its event lists", () => happen(["G2"], { element_count: 300 })],
    [
      "touched its element after a whole page of other events",
      () => Array.from({ length: 1001 }, (_, n) => happen([n < 1000 ? "G2" : "G1"])),
    ],
  ])("is not sent without consent when somebody %s", async (_, meanwhile) => {
    meanwhile();
    expect(await sendSince(to, edit, 0)).toBeNull();
    expect(sent).toEqual([]);
    ask.mockResolvedValue(true);
    await sendSince(to, edit, 0);
    expect(sent).toEqual(["Add"]);
  });

  test("is overtaken by anything when it cannot say what it touches", async () => {
    happen(["G2"]);
    expect(await sendSince(to, { ...edit, touches: null }, 0)).toBeNull();
  });

  test("cannot be insisted on when it was agreed to for its preview", async () => {
    happen(["G1"]);
    ask.mockResolvedValue(true);
    await expect(sendSince(to, { ...edit, previewed: true }, 0)).rejects.toThrow(
      "nothing has been",
    );
    expect(sent).toEqual([]);
  });

  test("is not overtaken by this page's own edit", async () => {
    await sendSince(to, edit, 0);
    await sendSince(to, edit, 0);
    expect([sent.length, ask.mock.calls.length]).toEqual([2, 0]);
  });

  test("of the accepted case minds only what was accepted", async () => {
    to.target = "accepted";
    happen(["G1"]);
    expect(await sendSince(to, edit, 0)).not.toBeNull();
    happen(["G1"], { kind: "accepted" });
    expect(await sendSince(to, edit, 2)).toBeNull();
  });

  test("gives up on a case that never stands still", async () => {
    vi.mocked(sendAt).mockRejectedValue(new Refusal({ code: "stale-revision" } as Problem));
    await expect(sendSince(to, edit, 0)).rejects.toBeInstanceOf(Refusal);
  });
});

describe("a rewording", () => {
  const nowReading = (text: string | null): Wording => ({
    subject: "the statement",
    read: () => Promise.resolve(text === null ? null : { text, revision: log.length }),
    edit: (title) => ({ title, operations: [] }),
  });

  test("replaces the text that it started from", async () => {
    await sendWording(to, nowReading("Old"), " New ", "Old");
    expect(sent).toEqual(["New"]);
  });

  test.each([
    ["changes nothing", "Old", "Old ", "Old"],
    ["leaves alone a file's text that has spaces around it", " Old\n", " Old\n", " Old\n"],
    ["says what somebody else has just written", "New", "New", "Old"],
  ])("sends nothing when it %s", async (_, now, mine, startedFrom) => {
    expect(await sendWording(to, nowReading(now), mine, startedFrom)).toBe("settled");
    expect(sent).toEqual([]);
  });

  test("overwrites another's text only with what the person then chose", async () => {
    expect(await sendWording(to, nowReading("Theirs"), "Mine", "Old")).toBeNull();
    ask.mockResolvedValue({ text: "Both" });
    await sendWording(to, nowReading("Theirs"), "Mine", "Old");
    expect(sent).toEqual(["Both"]);
  });

  test("of something that has gone is not sent", async () => {
    ask.mockResolvedValue({ text: "Mine" });
    expect(await sendWording(to, nowReading(null), "Mine", "Old")).toBeNull();
    expect(sent).toEqual([]);
  });
});
