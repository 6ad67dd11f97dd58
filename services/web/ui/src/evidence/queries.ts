import { infiniteQueryOptions } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import type { News } from "../api/news";
import { CASE, caseKey, inCase, paged, read, type Paging } from "../api/queries";
import type { operations } from "../api/schema";
import { caseAddress } from "../api/upload";

export type Sifting = NonNullable<operations["list_evidence"]["parameters"]["query"]>;

const pageOf = (caseId: string, sifting: Sifting) => (paging: Paging) =>
  answer(
    api.GET(`${CASE}/evidence`, {
      params: { ...inCase(caseId), query: { ...sifting, ...paging } },
    }),
  );

const OF_FILES: News[] = ["revision", "file"];

/** Evidence expires with no event, and not every expiry moves a status. */
const RECHECK = { refetchInterval: 30_000 };

export const registerQuery = (caseId: string, sifting: Sifting) => ({
  ...paged([...caseKey(caseId), "register", sifting], pageOf(caseId, sifting), OF_FILES),
  ...RECHECK,
});

/** Whether it has expired, by the server's clock, and whether the case has its file. */
export const entryQuery = (caseId: string, view: Sifting["view"], element: string) => ({
  ...RECHECK,
  ...read(
    [...caseKey(caseId), "register entry", view, element],
    async () => (await pageOf(caseId, { view, element })({ limit: 1 })).items[0] ?? null,
    OF_FILES,
  ),
});

const ofFile = (caseId: string, digest: string) => ({ path: { case_id: caseId, digest } });

export const fileAddress = (caseId: string, digest: string) =>
  `${caseAddress(caseId)}/files/${encodeURIComponent(digest)}`;

const TEXT_AT_ONCE = 200_000;

/** A digest's content never changes. */
export const contentsQuery = (caseId: string, digest: string, tests = false) =>
  infiniteQueryOptions({
    queryKey: ["contents", caseId, digest, tests],
    queryFn: ({ pageParam: offset }) =>
      answer(
        api.GET(`${CASE}/files/{digest}/contents`, {
          params: { ...ofFile(caseId, digest), query: { offset, length: TEXT_AT_ONCE, tests } },
        }),
      ),
    initialPageParam: 0,
    getNextPageParam: (last) => last.next_offset,
    staleTime: Infinity,
  });

export const issuesQuery = (caseId: string, id: string) =>
  paged(
    [...caseKey(caseId), "issues", id],
    (query) =>
      answer(
        api.GET(`${CASE}/evidence/{id}/history`, {
          params: { path: { case_id: caseId, id }, query },
        }),
      ),
    ["accepted", "file"],
  );
