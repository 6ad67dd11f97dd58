/** Reading AI reviews. */
import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";

import { refresh } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import type { News } from "../api/news";
import { CASE, caseKey, inCase, paged, read, type Paging } from "../api/queries";

export type Run = Schemas["Review"];
export type RunDetail = Schemas["ReviewDetail"];

// Events are only hints, and none is sent when the process that carries out a run dies.
const REREAD_MS = 2_000;

export const PASSES: Record<Schemas["ReviewFinding"]["review_pass"], string> = {
  wording: "Wording",
  structure: "Structure",
  sufficiency: "Sufficiency",
  reasoning: "Reasoning",
  all: "All its guidelines",
};

export const isRunning = (run?: Run) => run?.state === "running";
export const runAddress = (caseId: string, runId: string) => `/cases/${caseId}/ai-review/${runId}`;

const runsKey = (caseId: string) => [...caseKey(caseId), "runs"];

const REVIEWING: News[] = ["review", "reviewed"];

export const refreshRuns = (caseId: string) => refresh({ queryKey: runsKey(caseId) });

export const providerQuery = queryOptions({
  queryKey: ["provider"],
  queryFn: () => answer(api.GET("/api/v1/ai-provider")),
});

const readRuns = (caseId: string, query: Paging & { element?: string }) =>
  answer(api.GET(`${CASE}/reviews`, { params: { ...inCase(caseId), query } }));

/** Newest first. */
export const runsQuery = (caseId: string) =>
  infiniteQueryOptions({
    ...paged(runsKey(caseId), (paging) => readRuns(caseId, paging), REVIEWING),
    refetchInterval: ({ state }) =>
      state.data?.pages.some(({ items }) => items.some(isRunning)) ? REREAD_MS : false,
  });

/** The latest few, newest first: of the case, or of those that reviewed an element. */
export const latestRunsQuery = (caseId: string, limit: number, element?: string) =>
  queryOptions({
    ...read(
      [...runsKey(caseId), { limit, element }],
      async () => (await readRuns(caseId, { limit, element })).items,
      REVIEWING,
    ),
    refetchInterval: ({ state }) => (state.data?.some(isRunning) ? REREAD_MS : false),
  });

function readRun(caseId: string, runId: string) {
  const params = { path: { case_id: caseId, review_id: runId } };
  return answer(api.GET(`${CASE}/reviews/{review_id}`, { params }));
}

export const runQuery = (caseId: string, runId: string) =>
  queryOptions({
    queryKey: [...runsKey(caseId), runId],
    queryFn: () => readRun(caseId, runId),
    meta: { changedBy: REVIEWING },
    refetchInterval: ({ state }) => (isRunning(state.data) ? REREAD_MS : false),
  });

/** A run that has ended never changes, so no revision has it read again. */
export const endedRunQuery = (caseId: string, runId: string) =>
  queryOptions({
    queryKey: ["ended run", caseId, runId],
    queryFn: () => readRun(caseId, runId),
    staleTime: Infinity,
  });

export const canRetry = (run: Run) =>
  (run.state === "incomplete" || run.state === "failed") && run.unanswered.length > 0;

/** A request that timed out or failed has ended, but was not answered. */
export const answered = (run: Run) => run.requests_total - run.unanswered.length;
