/** Reading groups that may be closed. A case gathers those without end, so never all of them. */
import { useQueries } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import type { News } from "../api/news";
import { CASE, caseKey, inCase, paged, read } from "../api/queries";
import type { operations } from "../api/schema";
import type { Group } from "../api/types";
import { groupIdsIn, groupNaming } from "../argument/naming";
import { useOpenCase } from "../cases/openCase";

type Asked = NonNullable<operations["list_groups"]["parameters"]["query"]>;

/** The revisions that close a group or bring one back. No other changes a closed group. */
const CLOSINGS: News[] = ["rejected", "discarded", "restored", "accepted"];
const AT_ONCE = 20;
const IDS_AT_ONCE = 100;

export const GROUP = `${CASE}/draft/groups/{group_id}` as const;
export const inGroup = (caseId: string, groupId: string) => ({
  path: { case_id: caseId, group_id: groupId },
});

export const readGroups = (caseId: string, query: Asked) =>
  answer(api.GET(`${CASE}/draft/groups`, { params: { ...inCase(caseId), query } }));

/** The latest begun first. */
export const rejectedQuery = (caseId: string) =>
  paged(
    [...caseKey(caseId), "rejected groups"],
    ({ cursor }) => readGroups(caseId, { state: "rejected", cursor, limit: AT_ONCE }),
    CLOSINGS,
  );

export const wholeGroupQuery = (caseId: string, groupId: string) =>
  read(
    [...caseKey(caseId), "group", groupId],
    () => answer(api.GET(GROUP, { params: { ...inGroup(caseId, groupId), query: { limit: 1 } } })),
    CLOSINGS,
  );

/** What would come of applying a plan now. */
export const outlookQuery = (caseId: string, planId: string) =>
  read(
    [...caseKey(caseId), "outlook", planId],
    () =>
      answer(
        api.GET(`${CASE}/plans/{plan_id}/outlook`, {
          params: { path: { case_id: caseId, plan_id: planId } },
        }),
      ),
    ["revision", "rules"],
  );

/** Those of the groups that exist, in that order. An open one is whole, a closed one abridged. */
export function useGroups(ids: string[]): Group[] {
  const { kase, groups: open } = useOpenCase();
  const wanted = [...new Set(ids)];
  const parts = Array.from({ length: Math.ceil(wanted.length / IDS_AT_ONCE) }, (_, index) =>
    wanted.slice(index * IDS_AT_ONCE, (index + 1) * IDS_AT_ONCE).join(),
  );
  const fetched = useQueries({
    queries: parts.map((ids) =>
      read(
        [...caseKey(kase.id), "groups", ids],
        () => readGroups(kase.id, { ids, limit: IDS_AT_ONCE }),
        CLOSINGS,
      ),
    ),
  }).flatMap(({ data }) => data?.items ?? []);
  const known = new Map([...fetched, ...open].map((group) => [group.id, group]));
  return wanted.flatMap((id) => known.get(id) ?? []);
}

/** Names the open groups, and the closed ones that these sentences speak of. */
export function useGroupNaming(sentences: string[]) {
  return groupNaming([...useOpenCase().groups, ...useGroups(sentences.flatMap(groupIdsIn))]);
}
