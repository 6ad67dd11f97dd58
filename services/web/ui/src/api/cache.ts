import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { refusedWith } from "./client";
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

/** Reads again all that is shown of a case. */
export const refreshCase = (caseId: string) =>
  cache.invalidateQueries({ queryKey: caseKey(caseId) });
