import { refreshCase } from "../api/cache";
import { answer, api, Refusal, refusedWith } from "../api/client";
import { once } from "../api/once";
import { CASE, inCase } from "../api/queries";
import type { Case, Group } from "../api/types";

const MOST_TRIES = 12;

type Call<T> = (body: {
  expected_working_revision: number;
  idempotency_key: string;
}) => Parameters<typeof answer<T>>[0];

/**
 * Makes a call on the draft as a whole, which the server cannot narrow to one group. If it proves
 * stale, it is sent again only while the groups that the person saw are as they were; with "all",
 * only while there is no other.
 */
export async function revise<T>(
  what: string,
  kase: Case,
  seen: Group[],
  call: Call<T>,
  scope?: "all",
): Promise<T> {
  try {
    for (let tries = 1; ; tries++) {
      try {
        return await once([kase.id, what], async (idempotency_key) => {
          const now = await answer(api.GET(`${CASE}/draft`, { params: inCase(kase.id) }));
          const revisions = new Map(now.groups.map(({ id, revision }) => [id, revision]));
          const changed = seen.some(({ id, revision }) => revisions.get(id) !== revision);
          if (changed || (scope && now.groups.length !== seen.length)) {
            tries = MOST_TRIES;
            throw overtaken();
          }
          const body = { idempotency_key, expected_working_revision: now.working_revision };
          return () => answer(call(body));
        });
      } catch (error) {
        if (!refusedWith(error, "stale-revision") || tries === MOST_TRIES) throw error;
      }
    }
  } finally {
    await refreshCase(kase.id);
  }
}

function overtaken(): Refusal {
  return new Refusal({
    type: "urn:casewright:problem:stale-revision",
    title: "Stale revision",
    status: 409,
    code: "stale-revision",
    detail: "A group has changed since it was read.",
    next_action: "Read it again.",
  });
}
