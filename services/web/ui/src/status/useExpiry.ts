import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef } from "react";

import type { Target } from "../cases/openCase";
import { statusQuery } from "./queries";

const RECHECK_MS = 60_000;

/** Evidence expires with no event, so this watches for a status that moves within one revision. */
export function useExpiry(caseId: string, view: Target, onMoved: () => void) {
  const { data } = useQuery({ ...statusQuery(caseId, { view }), refetchInterval: RECHECK_MS });
  const revision = data && `${view} ${data.working_revision}`;
  const outcome = data && JSON.stringify([data.total, data.counts]);
  const last = useRef({ revision, outcome });
  const moved = useEffectEvent(onMoved);
  useEffect(() => {
    if (last.current.revision === revision && last.current.outcome !== outcome) moved();
    last.current = { revision, outcome };
  }, [revision, outcome]);
}
