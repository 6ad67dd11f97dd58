import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { cache } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { CASE, inCase, planQuery } from "../api/queries";
import type { Plan } from "../api/types";
import { caseAddress, upload } from "../api/upload";
import { useOpenCase } from "../cases/openCase";

interface RevisedFile {
  files: File[];
  /** The version that it is to count as coming from. */
  base?: number;
}

/** Makes a plan, from a selection or a revised file, and goes to it. Nothing changes yet. */
export function usePlanning() {
  const caseId = useOpenCase().kase.id;
  const navigate = useNavigate();
  return useMutation({
    mutationFn: (wanted: Schemas["MakePlanRequest"] | RevisedFile) =>
      "files" in wanted
        ? upload<Plan>(`${caseAddress(caseId)}/plans`, wanted.files, {
            fields: wanted.base ? { base_version: String(wanted.base) } : {},
          })
        : answer(api.POST(`${CASE}/plans`, { params: inCase(caseId), body: wanted })),
    onSuccess: (plan) => {
      cache.setQueryData(planQuery(caseId, plan.id).queryKey, plan);
      return navigate(`/cases/${caseId}/plans/${plan.id}`);
    },
  });
}
