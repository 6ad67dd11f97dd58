/** Reads. Whatever an event can change has a key under `caseKey`, and may say which events do. */
import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";

import { answer, api } from "./client";
import type { News } from "./news";
import type { Group, Lens, Page, Role } from "./types";

export const CASE = "/api/v1/cases/{case_id}";
export const caseKey = (caseId: string) => ["case", caseId];
export const inCase = (caseId: string) => ({ path: { case_id: caseId } });

export interface Paging {
  limit: number;
  cursor?: string;
}

export async function everyPage<T>(read: (paging: Paging) => Promise<Page<T>>): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ limit: 1000, cursor });
    items.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return items;
}

export function paged<P extends Page<unknown>>(
  key: unknown[],
  read: (paging: Paging) => Promise<P>,
  changedBy?: News[],
) {
  return infiniteQueryOptions({
    queryKey: key,
    queryFn: ({ pageParam }) => read({ limit: 100, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (last) => last.next_cursor,
    meta: { changedBy },
  });
}

export const read = <T>(key: unknown[], queryFn: () => Promise<T>, changedBy?: News[]) =>
  queryOptions({ queryKey: key, queryFn, meta: { changedBy } });

const seen = (lens: Lens, ...what: unknown[]) => [...caseKey(lens.caseId), ...what, lens];

function through<Query>({ caseId, view, language }: Lens, query: Query) {
  return { params: { ...inCase(caseId), query: { view, language, ...query } } };
}

/** A record that a pipeline updates nightly gains provenance without end. */
export const LATEST_PROVENANCE = 20;

function one({ caseId, view, language }: Lens, id: string) {
  const query = { view, language, latest_provenance: LATEST_PROVENANCE };
  return { params: { path: { case_id: caseId, id }, query } };
}

export const meQuery = read(["me"], () => answer(api.GET("/api/v1/me")));

export const casesQuery = read(["cases"], () =>
  everyPage((query) => answer(api.GET("/api/v1/cases", { params: { query } }))),
);

export const archivedCasesQuery = read(["cases", "archived"], () =>
  everyPage((paging) =>
    answer(api.GET("/api/v1/cases", { params: { query: { ...paging, archived: true } } })),
  ),
);

export const tokensQuery = read(["tokens"], () =>
  everyPage((query) => answer(api.GET("/api/v1/tokens", { params: { query } }))),
);

export const usersQuery = read(["users"], () =>
  everyPage((query) => answer(api.GET("/api/v1/users", { params: { query } }))),
);

export const signInWaysQuery = read(["sign-in"], () => answer(api.GET("/api/v1/login")));

export const caseQuery = (caseId: string) =>
  read([...caseKey(caseId), "state"], () => answer(api.GET(CASE, { params: inCase(caseId) })));

export const membersQuery = (caseId: string) =>
  read([...caseKey(caseId), "members"], () =>
    everyPage((query) =>
      answer(api.GET(`${CASE}/members`, { params: { ...inCase(caseId), query } })),
    ),
  );

/** The groups that are neither promoted nor rejected. */
export const draftQuery = (caseId: string) =>
  read([...caseKey(caseId), "draft"], () =>
    answer(api.GET(`${CASE}/draft`, { params: inCase(caseId) })),
  );

/** They change only with the group's own revision. */
export const operationsQuery = (caseId: string, { id, revision }: Group) =>
  paged(
    [...caseKey(caseId), "operations", id, revision],
    (query) =>
      answer(
        api.GET(`${CASE}/draft/groups/{group_id}`, {
          params: { path: { case_id: caseId, group_id: id }, query },
        }),
      ),
    [],
  );

export const changesQuery = (caseId: string) =>
  paged([...caseKey(caseId), "changes"], (query) =>
    answer(api.GET(`${CASE}/draft/changes`, { params: { ...inCase(caseId), query } })),
  );

export const overviewQuery = (lens: Lens) =>
  read(seen(lens, "overview"), () => answer(api.GET(`${CASE}/overview`, through(lens, {}))));

export const modulesQuery = (lens: Lens) =>
  read(seen(lens, "modules"), () =>
    everyPage((paging) => answer(api.GET(`${CASE}/modules`, through(lens, paging)))),
  );

export const termsQuery = (lens: Lens, query?: string) =>
  paged(seen(lens, "terms", query), (paging) =>
    answer(api.GET(`${CASE}/terms`, through(lens, { ...paging, query }))),
  );

export const elementsQuery = (
  lens: Lens,
  filter: { query?: string; module?: string; role?: Role },
) =>
  paged(seen(lens, "elements", filter), (paging) =>
    answer(api.GET(`${CASE}/elements`, through(lens, { ...paging, ...filter }))),
  );

export const findingsQuery = (
  lens: Lens,
  filter: { new?: boolean; severity?: "problem"; waived?: boolean },
) =>
  paged(seen(lens, "findings", filter), (paging) =>
    answer(api.GET(`${CASE}/findings`, through(lens, { ...paging, ...filter }))),
  );

export const newFindingsQuery = (caseId: string) =>
  read([...caseKey(caseId), "new findings"], () =>
    everyPage((paging) =>
      answer(
        api.GET(`${CASE}/findings`, through({ caseId, view: "working" }, { ...paging, new: true })),
      ),
    ),
  );

export const readElement = (lens: Lens, id: string) =>
  answer(api.GET(`${CASE}/elements/{id}`, one(lens, id)));

export const readLink = (lens: Lens, id: string) =>
  answer(api.GET(`${CASE}/links/{id}`, one(lens, id)));

export const elementQuery = (lens: Lens, id: string) =>
  read(seen(lens, "element", id), () => readElement(lens, id));

export const linkQuery = (lens: Lens, id: string) =>
  read(seen(lens, "link", id), () => readLink(lens, id));

/** All of it, oldest first. */
export const provenanceQuery = ({ caseId, view }: Lens, id: string) =>
  queryOptions({
    queryKey: ["provenance", caseId, view, id],
    queryFn: () =>
      everyPage((paging) =>
        answer(
          api.GET(`${CASE}/provenance/{id}`, {
            params: { path: { case_id: caseId, id }, query: { view, ...paging } },
          }),
        ),
      ),
    gcTime: 0,
  });

/** A page may name dozens of elements, too many to read again at every revision. */
export const landmarkQuery = (lens: Lens, id: string) =>
  queryOptions({
    queryKey: ["landmark", id, lens],
    queryFn: async () => {
      const { name, parents } = await readElement(lens, id);
      const above = parents.filter(({ kind }) => kind === "supported_by");
      return { name, supports: above.map((parent) => parent.id) };
    },
    staleTime: 30_000,
  });

export const planQuery = (caseId: string, planId: string) =>
  queryOptions({
    queryKey: ["plan", caseId, planId],
    queryFn: () =>
      answer(
        api.GET(`${CASE}/plans/{plan_id}`, {
          params: { path: { case_id: caseId, plan_id: planId } },
        }),
      ),
    staleTime: Infinity,
  });

export const comparisonQuery = (caseId: string, from: number, to: number) =>
  queryOptions({
    queryKey: ["comparison", caseId, from, to],
    queryFn: () =>
      answer(
        api.GET(`${CASE}/compare`, {
          params: { ...inCase(caseId), query: { from_version: from, to_version: to } },
        }),
      ),
    staleTime: Infinity,
  });

export const lossesQuery = (caseId: string, version: number, format: "sacm23" | "ltac") =>
  read(["losses", caseId, version, format], () =>
    answer(
      api.GET(`${CASE}/export/losses`, {
        params: { ...inCase(caseId), query: { version, format } },
      }),
    ),
  );
