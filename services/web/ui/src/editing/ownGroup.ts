/** Which of a person's groups their edits in the draft go in. Each tab remembers its own. */
import { useSyncExternalStore } from "react";

import { useMe } from "../account/Session";
import type { Group } from "../api/types";
import { useOpenCase } from "../cases/openCase";

export const isOwn = (group: Group, username: string) =>
  group.source === "human" && group.author === username;

/** The request that its author has not yet answered by submitting it again. */
export function changesAskedIn({ state, decisions }: Group) {
  const last = decisions.at(-1);
  return state === "building" && last?.kind === "request-changes" ? last : undefined;
}

const listeners = new Set<() => void>();
const itemOf = (caseId: string, username: string) => `own group ${caseId} ${username}`;

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function continueGroup(caseId: string, username: string, groupId: string) {
  sessionStorage.setItem(itemOf(caseId, username), groupId);
  for (const listener of listeners) listener();
}

export const continuedGroup = (caseId: string, username: string) =>
  sessionStorage.getItem(itemOf(caseId, username));

/**
 * The one that they were last working in, if that is still in progress, or else the latest that is.
 * One that has just been sent back comes last, so that it never draws edits away from other work.
 */
export function ownGroup(groups: Group[], username: string, continued: string | null) {
  const rank = (group: Group) => (group.id === continued ? 2 : group.reason ? 0 : 1);
  return groups
    .filter((group) => isOwn(group, username) && group.state === "building")
    .sort((a, b) => rank(a) - rank(b) || Date.parse(a.updated_at) - Date.parse(b.updated_at))
    .at(-1);
}

export function useOwnGroup(): Group | undefined {
  const { kase, groups } = useOpenCase();
  const { username } = useMe();
  const continued = useSyncExternalStore(subscribe, () => continuedGroup(kase.id, username));
  return ownGroup(groups, username, continued);
}
