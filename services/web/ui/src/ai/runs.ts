/** Reading AI reviews. */
import { queryOptions } from "@tanstack/react-query";

import { cache } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { CASE, caseKey, everyPage, inCase } from "../api/queries";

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

/** A read that is under way is left to finish, or quick answers would starve it. */
export const refreshRuns = (caseId: string) =>
  cache.invalidateQueries({ queryKey: runsKey(caseId) }, { cancelRefetch: false });

export const providerQuery = queryOptions({
  queryKey: ["provider"],
  queryFn: () => answer(api.GET("/api/v1/ai-provider")),
});

/** Newest first. */
export const runsQuery = (caseId: string) =>
  queryOptions({
    queryKey: runsKey(caseId),
    queryFn: () =>
      everyPage((query) =>
        answer(api.GET(`${CASE}/reviews`, { params: { ...inCase(caseId), query } })),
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
    refetchInterval: ({ state }) => (isRunning(state.data) ? REREAD_MS : false),
  });

/** A run that has ended never changes, so no revision has it read again. */
export const endedRunQuery = (caseId: string, runId: string) =>
  queryOptions({
    queryKey: ["ended run", caseId, runId],
    queryFn: () => readRun(caseId, runId),
    staleTime: Infinity,
  });
