/** Which of a person's groups their edits in the draft go in. Each tab remembers its own. */
import { useMe } from "../account/Session";
import type { Group } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { kept, useKept } from "../controls/kept";

export const isOwn = (group: Group, username: string) =>
  group.source === "human" && group.author === username;

/** The request that its author has not yet answered by submitting it again. */
export function changesAskedIn({ state, decisions }: Group) {
  const last = decisions.at(-1);
  return state === "building" && last?.kind === "request-changes" ? last : undefined;
}

const continued = (caseId: string, username: string) =>
  kept<string>(`continued group ${caseId} ${username}`);

export const continueGroup = (caseId: string, username: string, groupId: string) =>
  continued(caseId, username).set(groupId);

export const continuedGroup = (caseId: string, username: string) =>
  continued(caseId, username).get();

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
  return ownGroup(groups, username, useKept(continued(kase.id, username)));
}
