import { answer, api } from "../api/client";
import { CASE, caseKey, everyPage, inCase, paged, read, type Paging } from "../api/queries";
import type { operations } from "../api/schema";

export type Sifting = NonNullable<operations["list_evidence"]["parameters"]["query"]>;

const pageOf = (caseId: string, sifting: Sifting) => (paging: Paging) =>
  answer(
    api.GET(`${CASE}/evidence`, {
      params: { ...inCase(caseId), query: { ...sifting, ...paging } },
    }),
  );

/** Evidence expires with no event, and not every expiry moves a status. */
const RECHECK = { refetchInterval: 30_000 };

export const registerQuery = (caseId: string, sifting: Sifting) => ({
  ...paged([...caseKey(caseId), "register", sifting], pageOf(caseId, sifting)),
  ...RECHECK,
});

/** By the server's clock and its reading of the date, as suspect claims are. */
export const expiredQuery = (caseId: string, view: Sifting["view"], id: string) => ({
  ...RECHECK,
  ...read([...caseKey(caseId), "expired", view, id], async () => {
    const expired = await everyPage(pageOf(caseId, { view, query: id, expired: true }));
    return expired.some((entry) => entry.id === id);
  }),
});
