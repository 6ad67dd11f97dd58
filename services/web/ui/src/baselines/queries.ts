import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { CASE, caseKey, everyPage, inCase, read } from "../api/queries";
import { useOpenCase } from "../cases/openCase";

const baselinesQuery = (caseId: string) =>
  read(
    [...caseKey(caseId), "baselines"],
    () =>
      everyPage((query) =>
        answer(api.GET(`${CASE}/baselines`, { params: { ...inCase(caseId), query } })),
      ),
    ["baseline"],
  );

/** Oldest first. */
export const useBaselines = () => useQuery(baselinesQuery(useOpenCase().kase.id));
