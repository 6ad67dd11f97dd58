import { QueryObserver } from "@tanstack/react-query";
import { afterEach, expect, test } from "vitest";

import { cache, refreshCase } from "./cache";
import type { News } from "./news";
import { caseKey, read } from "./queries";

const settle = () => new Promise((resolve) => setTimeout(resolve));

/** A read that is on screen. Each of its requests waits until the test answers it. */
function shown(name: string, changedBy?: News[], caseId = "case") {
  const requests: { resolve: (answer: string) => void; reject: (error: Error) => void }[] = [];
  const ask = () => new Promise<string>((resolve, reject) => requests.push({ resolve, reject }));
  const observer = new QueryObserver(cache, read([...caseKey(caseId), name], ask, changedBy));
  observer.subscribe(() => null);
  const answer = (text: string) => {
    requests.at(-1)?.resolve(text);
    return settle();
  };
  return { requests, answer, value: () => observer.getCurrentResult().data };
}

afterEach(() => cache.clear());

test("news that comes during a slow read costs one more read, after it", async () => {
  const status = shown("status");
  await status.answer("revision 1");
  const waiting = [refreshCase("case", ["revision"])];
  for (let more = 0; more < 5; more++) {
    await settle();
    waiting.push(refreshCase("case", ["revision"]));
  }
  await settle();
  expect(status.requests).toHaveLength(2);

  await status.answer("revision 2");
  expect(status.requests).toHaveLength(3);
  await status.answer("revision 7");
  await Promise.all(waiting);
  expect([status.requests.length, status.value()]).toEqual([3, "revision 7"]);
});

test("news that comes during the very first read is not lost", async () => {
  const status = shown("status");
  const waiting = refreshCase("case", ["revision"]);
  await status.answer("before");
  await status.answer("after");
  await waiting;
  expect(status.value()).toBe("after");
});

test("only what the news can have changed is read again", async () => {
  const reads = [shown("draft"), shown("log", ["accepted"]), shown("draft", undefined, "other")];
  const after = async (news?: News[]) => {
    void refreshCase("case", news);
    await Promise.all(reads.map((each) => each.answer("read")));
    return reads.map(({ requests }) => requests.length);
  };
  await Promise.all(reads.map((each) => each.answer("read")));
  expect(await after(["revision", "staged"])).toEqual([2, 1, 1]);
  expect(await after(["comment"])).toEqual([2, 1, 1]);
  expect(await after(["revision", "accepted"])).toEqual([3, 2, 1]);
  expect(await after()).toEqual([4, 3, 1]);
});

test("a read that failed is tried again at any news", async () => {
  const log = shown("log", ["accepted"]);
  log.requests[0]?.reject(new Error("Lost"));
  await settle();
  void refreshCase("case", ["revision"]);
  await log.answer("found");
  expect(log.value()).toBe("found");
});
