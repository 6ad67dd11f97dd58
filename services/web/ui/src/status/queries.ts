import { useQuery } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import type { News } from "../api/news";
import { CASE, caseKey, inCase, paged, read } from "../api/queries";
import type { operations } from "../api/schema";
import { useOpenCase, type Target } from "../cases/openCase";

export type CaseStatus = Schemas["CaseStatus"];
type Asked = NonNullable<operations["get_status"]["parameters"]["query"]>;

/** An earlier version as it was when it was superseded, or a baseline as it was when named. */
export type Moment = Pick<Asked, "version" | "at_baseline">;

// Each cause reads the names along its path.
const CAUSES_AT_ONCE = 20;

const readStatus = (caseId: string, query: Asked) =>
  answer(api.GET(`${CASE}/status`, { params: { ...inCase(caseId), query } }));

/** Working out a large case's status is slow, and work on the draft moves only the draft's. */
const changesOf = ({ view, version, at_baseline }: Asked): News[] | undefined =>
  view === "accepted" || version || at_baseline ? ["accepted"] : undefined;

/** Without the causes, apart from their number. */
export const statusQuery = (caseId: string, asked: Asked) =>
  read(
    [...caseKey(caseId), "status", asked],
    () => readStatus(caseId, { ...asked, limit: 1 }),
    changesOf(asked),
  );

export const causesQuery = (caseId: string, asked: Asked) =>
  paged(
    [...caseKey(caseId), "status causes", asked],
    ({ cursor }) => readStatus(caseId, { ...asked, cursor, limit: CAUSES_AT_ONCE }),
    changesOf(asked),
  );

/** While the draft is empty, the working status is the accepted one, and is read only once. */
export function useStatus(view: Target) {
  const { kase, applied } = useOpenCase();
  return useQuery(statusQuery(kase.id, { view: applied.length ? view : "accepted" }));
}

/** The past does not change, so it is read once. The latest version is followed. */
export function useStatusAt(moment: Moment) {
  const { kase } = useOpenCase();
  const isPresent = !moment.at_baseline && moment.version === kase.accepted_version;
  const query = statusQuery(kase.id, isPresent ? { view: "accepted" } : moment);
  const past = { queryKey: ["past status", kase.id, moment], staleTime: Infinity };
  return useQuery(isPresent ? query : { ...query, ...past });
}
