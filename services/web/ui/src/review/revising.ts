import { refreshCase } from "../api/cache";
import { answer, api, Refusal, refusedWith } from "../api/client";
import { CASE, inCase } from "../api/queries";
import type { Case, Group } from "../api/types";
import { readGroups } from "./queries";

const MOST_TRIES = 12;

type Call<T> = (body: { expected_working_revision: number }) => Parameters<typeof answer<T>>[0];

/**
 * Makes a call that decides the fate of groups, as the person saw them. If it proves stale, it is
 * sent again only while those groups are as they were; with "all", only while there is no other.
 */
export async function revise<T>(
  kase: Case,
  seen: Group[],
  call: Call<T>,
  scope?: "all",
): Promise<T> {
  const state = (group?: Group) =>
    group && [group.state, group.updated_at, group.operation_count].join();
  try {
    for (let tries = 1; ; tries++) {
      const now = await asTheyAre(kase.id, seen);
      const changed = seen.some(
        (old) => state(old) !== state(now.groups.find((g) => g.id === old.id)),
      );
      if (changed || (scope && now.groups.length !== seen.length)) throw overtaken();
      try {
        return await answer(call({ expected_working_revision: now.working_revision }));
      } catch (error) {
        if (!refusedWith(error, "stale-revision") || tries === MOST_TRIES) throw error;
      }
    }
  } finally {
    await refreshCase(kase.id);
  }
}

/** The open groups, unless the decision is about a rejected one. */
async function asTheyAre(caseId: string, seen: Group[]) {
  const rejected = seen.find((group) => group.state === "rejected");
  if (!rejected) return answer(api.GET(`${CASE}/draft`, { params: inCase(caseId) }));
  const { items, working_revision } = await readGroups(caseId, { ids: rejected.id });
  return { groups: items, working_revision };
}

function overtaken(): Refusal {
  return new Refusal({
    type: "urn:casewright:problem:stale-revision",
    title: "Stale revision",
    status: 409,
    code: "stale-revision",
    detail: "Someone changed this while you were looking at it, so nothing has been done.",
    next_action: "Read it again, and start over if you still mean it.",
  });
}

export const inGroup = (kase: Case, group: Group) => ({
  path: { case_id: kase.id, group_id: group.id },
});
