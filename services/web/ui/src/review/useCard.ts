import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { answer, api, type Schemas } from "../api/client";
import { draftQuery } from "../api/queries";
import type { Group } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { GROUP, inGroup } from "./queries";

export type Card = Schemas["Card"];

export const cardsKey = (groupId: string) => ["card", groupId];

/**
 * What promoting a group would do, read only while it is `wanted`. It follows the list of groups and
 * not the case's events, so that it is never asked for a group that has just left the draft.
 */
export function useCard(group: Group, wanted: boolean) {
  const { kase, rejudgings } = useOpenCase();
  const latest = useQuery({ ...draftQuery(kase.id), enabled: false }).data?.working_revision;
  const [revision, setRevision] = useState(latest);
  const read = useQuery({
    queryKey: [...cardsKey(group.id), revision, rejudgings],
    queryFn: () => answer(api.GET(`${GROUP}/card`, { params: inGroup(kase.id, group.id) })),
    enabled: wanted,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  // A card on its way is let arrive, or none would ever be shown beside a busy agent.
  if (wanted && revision !== latest && !read.isFetching) setRevision(latest);
  return read;
}
