/** Reading the audit log: summaries a page at a time, and a whole entry when it is asked for. */
import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { TOPICS } from "../api/news";
import { CASE, caseKey, inCase, paged, read } from "../api/queries";
import type { EntrySummary } from "../api/types";
import { useOpenCase } from "../cases/openCase";

const AT_ONCE = 20;

const summaries = (caseId: string, query: { limit?: number; cursor?: string; version?: number }) =>
  answer(api.GET(`${CASE}/history/summaries`, { params: { ...inCase(caseId), query } }));

/** Newest first. */
export const historyQuery = (caseId: string) =>
  paged(
    [...caseKey(caseId), "history"],
    ({ cursor }) => summaries(caseId, { cursor, limit: AT_ONCE }),
    ["accepted", ...TOPICS],
  );

export const versionEntryQuery = (caseId: string, version: number) =>
  read(
    [...caseKey(caseId), "entry of version", version],
    async () => (await summaries(caseId, { version })).items[0] ?? null,
    [],
  );

/** An entry never changes, so it is read once. */
export function useWholeEntry({ sequence }: EntrySummary, enabled = true) {
  const path = { case_id: useOpenCase().kase.id, sequence: String(sequence) };
  return useQuery({
    queryKey: ["audit entry", path],
    queryFn: () => answer(api.GET(`${CASE}/history/{sequence}`, { params: { path } })),
    staleTime: Infinity,
    enabled,
  });
}
