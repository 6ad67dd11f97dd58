import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import { CASE, everyPage, inCase, read } from "../api/queries";
import { useOpenCase } from "../cases/openCase";

export type Suspect = Schemas["Suspect"];
export type Suspects = ReadonlyMap<string, Suspect>;

/** Evidence expires without any event. */
const RECHECK_MS = 60_000;

/** Not under the case's key: work on the draft cannot change it, and it may be long. */
export const impactKey = (caseId: string) => ["impact", caseId];

const readSuspects = (caseId: string, version?: number) =>
  everyPage((paging) =>
    answer(
      api.GET(`${CASE}/impact`, { params: { ...inCase(caseId), query: { ...paging, version } } }),
    ),
  );

/** Of an earlier version, those that it had when it was superseded. */
export const suspectsAtQuery = (caseId: string, version: number) =>
  read([...impactKey(caseId), "at", version], () => readSuspects(caseId, version));

export const impactQuery = (caseId: string, acceptedVersion: number) =>
  queryOptions({
    queryKey: [...impactKey(caseId), acceptedVersion],
    queryFn: () => readSuspects(caseId),
  });

const byId = (all: Suspect[]): Suspects => new Map(all.map((each) => [each.element, each]));

export function useSuspects() {
  const { kase } = useOpenCase();
  return useQuery({
    ...impactQuery(kase.id, kase.accepted_version),
    select: byId,
    placeholderData: keepPreviousData,
    refetchInterval: RECHECK_MS,
  });
}

export const claimName = ({ name }: Suspect) => name || "Unnamed claim";

export const CAUSES: Record<Schemas["Reason"]["cause"], string> = {
  "evidence-changed": "Evidence changed",
  "evidence-expired": "Evidence expired",
  "result-failed": "Evidence failed",
  "result-unknown": "Result unknown",
  reworded: "Reworded",
  removed: "Removed",
  "context-changed": "Context changed",
  "term-changed": "Term changed",
  "row-changed": "Row changed",
  "challenge-open": "Open challenge",
  "challenge-upheld": "Upheld challenge or defeat",
};

export const causesOf = ({ reasons }: Suspect) =>
  [...new Set(reasons.map(({ cause }) => CAUSES[cause].toLowerCase()))].join(", ");
