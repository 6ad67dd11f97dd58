import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef } from "react";

import type { Target } from "../cases/openCase";
import { statusQuery } from "./queries";

const RECHECK_MS = 60_000;

/** Evidence expires with no event, so this watches for a status that moves within one version or revision. */
export function useExpiry(caseId: string, view: Target, onMoved: () => void) {
  const { data } = useQuery({ ...statusQuery(caseId, { view }), refetchInterval: RECHECK_MS });
  const count = view === "accepted" ? data?.accepted_version : data?.working_revision;
  const revision = data && `${view} ${count ?? ""}`;
  const outcome = data && JSON.stringify([data.total, data.counts]);
  const last = useRef({ revision, outcome });
  const moved = useEffectEvent(onMoved);
  useEffect(() => {
    if (last.current.revision === revision && last.current.outcome !== outcome) moved();
    last.current = { revision, outcome };
  }, [revision, outcome]);
}
