/** Sending a decision on one group, as the person saw that group. */
import { useState } from "react";

import { cache, refreshCase } from "../api/cache";
import { answer, refusedWith } from "../api/client";
import { draftQuery } from "../api/queries";
import type { Case, Group } from "../api/types";
import { STATES } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { inGroup, wholeGroupQuery } from "./queries";

export function whyNotDecide(kase: Case, group: Group, username: string): string | null {
  const others = lacking(kase, "approver") && "Only its author or an approver decides this.";
  return lacking(kase, "author") ?? (group.author === username ? null : others);
}

type Call = (request: {
  params: ReturnType<typeof inGroup>;
  body: { expected_working_revision: number; within_group: true };
}) => Parameters<typeof answer>[0];

/** `along` are the other groups that the person was told it would change. */
export async function decide(caseId: string, group: Group, along: Group[], call: Call) {
  // Any change to these groups, and any new one that the call would take along, is later than this.
  const seen = Math.max(group.revision, ...along.map(({ revision }) => revision));
  const body = { expected_working_revision: seen, within_group: true } as const;
  try {
    await answer(call({ params: inGroup(caseId, group.id), body }));
  } finally {
    await refreshCase(caseId);
  }
}

/**
 * What a dialog decides on. That stays still while the person reads and types. If the decision
 * proves stale, it becomes the group as it now is, so that they can look again and send it once more.
 */
export function useDecision(first: Group, from: Group["state"][]) {
  const { kase, groups } = useOpenCase();
  const [seen, setSeen] = useState({ group: first, groups, renewed: false });
  const { state } = seen.group;
  return {
    ...seen,
    obstacle: from.includes(state) ? null : `It is now ${STATES[state].toLowerCase()}.`,
    async send(call: Call, along: Group[] = []) {
      try {
        await decide(kase.id, seen.group, along, call);
      } catch (error) {
        if (refusedWith(error, "stale-revision")) {
          const draft = await cache.query(draftQuery(kase.id));
          const group =
            draft.groups.find(({ id }) => id === first.id) ??
            (await cache.query(wholeGroupQuery(kase.id, first.id)));
          setSeen({ group, groups: draft.groups, renewed: true });
        }
        throw error;
      }
    },
  };
}

export type Decision = ReturnType<typeof useDecision>;
