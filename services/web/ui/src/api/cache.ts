import { MutationCache, QueryCache, QueryClient, type QueryFilters } from "@tanstack/react-query";

import { refusedWith } from "./client";
import { OF_ACCESS, USUALLY, type News } from "./news";
import { caseKey, meQuery } from "./queries";

/** Asking again who is signed in is what brings up the sign-in form. */
function noticeSignOut(error: unknown) {
  if (refusedWith(error, "unauthenticated")) void cache.invalidateQueries(meQuery);
}

export const cache: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, query) => {
      if (query.queryKey[0] !== meQuery.queryKey[0]) noticeSignOut(error);
    },
  }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    queries: {
      // A server on this machine answers even when the browser calls itself offline.
      networkMode: "always",
      // A case's events say when to read again; this only spares a second read within one screen.
      staleTime: 2_000,
      retry: (failures, error) =>
        failures < 2 && (refusedWith(error, "rate-limited") || refusedWith(error, "unavailable")),
    },
    // An approval made offline must fail now, and not be sent whenever the network returns.
    mutations: { networkMode: "always" },
  },
});

/**
 * Reads again, with never two requests for one thing on their way. One that is under way may be
 * too old, so it is waited for, and all who waited share the next.
 */
export async function refresh(filters: QueryFilters) {
  const again = cache
    .getQueryCache()
    .findAll(filters)
    .map(async ({ state, promise, queryKey }) => {
      if (state.fetchStatus !== "idle") await promise?.catch(() => null);
      await cache.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
    });
  await Promise.all(again);
}

/** Reads again what that news can have changed, and whatever failed. With no news, all of a case. */
export const refreshCase = (caseId: string, news?: News[]) =>
  refresh({
    queryKey: caseKey(caseId),
    predicate: ({ meta, state }) =>
      !news ||
      news.some((each) => OF_ACCESS.includes(each)) ||
      state.status === "error" ||
      (meta?.changedBy ?? USUALLY).some((each) => news.includes(each)),
  });
