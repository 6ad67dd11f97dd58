/** Sending one batch to the edit target, at one revision. Neither route falls back to the other. */
import { answer, api, refusedWith, type Schemas } from "../api/client";
import { once } from "../api/once";
import { CASE, inCase } from "../api/queries";
import type { Approval, Finding, StatusChange } from "../api/types";
import { counted, nameOf } from "../argument/words";
import { notify } from "../controls/Notices";
import { inWords } from "../status/words";
import { continuedGroup, continueGroup, ownGroup } from "./ownGroup";
import { Consequences } from "./Questions";
import type { Destination, Edit, Sent } from "./types";

/** Gives null if the person thought better of it. */
export function sendAt(to: Destination, edit: Edit, revision: number): Promise<Sent | null> {
  return to.target === "working"
    ? toDraft(to, edit, revision)
    : toAccepted(to, edit, revision, ["atomic-commit-approval"]);
}

/** One that has had no answer is repeated as it was, at the revision that it named then. */
const nameOfEdit = ({ caseId, target }: Destination, edit: Edit) => [
  caseId,
  target,
  edit.operations,
];

async function toDraft(to: Destination, edit: Edit, revision: number) {
  const { caseId, username } = to;
  const staged = await once(nameOfEdit(to, edit), async (idempotency_key) => {
    const draft = await answer(api.GET(`${CASE}/draft`, { params: inCase(caseId) }));
    const group = ownGroup(draft.groups, username, continuedGroup(caseId, username));
    const { operations, within } = edit;
    const body = { operations, within, idempotency_key, expected_working_revision: revision };
    return () =>
      answer(
        group
          ? api.POST(`${CASE}/draft/groups/{group_id}/operations`, {
              params: { path: { case_id: caseId, group_id: group.id } },
              body,
            })
          : api.POST(`${CASE}/draft/groups`, {
              params: inCase(caseId),
              body: { ...body, title: `Edits by ${username}` },
            }),
      );
  });
  const title = staged.groups.find(({ id }) => id === staged.group_id)?.title ?? "";
  continueGroup(caseId, username, staged.group_id);
  notify(`Staged in “${title}”.${problemsIn(staged.findings)}`);
  return { revision: staged.working_revision, created: staged.created };
}

async function toAccepted(
  to: Destination,
  edit: Edit,
  revision: number,
  granted: Approval[],
): Promise<Sent | null> {
  const body = {
    title: Array.from(edit.title).slice(0, 300).join(""),
    operations: edit.operations,
    within: edit.within,
    granted_approvals: granted,
    expected_working_revision: revision,
  };
  try {
    const result = await once(
      nameOfEdit(to, edit),
      (idempotency_key) => () =>
        answer(
          api.POST(`${CASE}/edits`, {
            params: inCase(to.caseId),
            body: { ...body, idempotency_key },
          }),
        ),
    );
    const effects = problemsIn(result.findings) + topClaimIn(result.status_changes);
    notify(`Accepted as version ${result.accepted_version ?? ""}.${effects}`);
    return { revision: result.working_revision ?? revision, created: result.created };
  } catch (error) {
    if (!refusedWith(error, "missing-required-approval")) throw error;
    const refused = error.problem as Partial<Schemas["Result"]>;
    const wanted = (refused.required_approvals ?? []).filter((each) => !granted.includes(each));
    if (!wanted.length) throw error;
    const agreed = await to.ask<true>((close, reply) => (
      <Consequences
        wanted={wanted}
        problems={problems(refused.findings ?? [])}
        doubts={refused.lifted_doubts ?? []}
        changes={refused.status_changes ?? []}
        onAccept={() => reply(true)}
        onClose={close}
      />
    ));
    // At the same revision, so that the approvals are for exactly what was shown.
    return agreed ? toAccepted(to, edit, revision, [...granted, ...wanted]) : null;
  }
}

const problems = (findings: Finding[]) => findings.filter((f) => f.severity === "problem");

function problemsIn(findings: Finding[]): string {
  const count = problems(findings).length;
  return count ? ` It brings ${counted(count, "new problem")}.` : "";
}

/** Of the top claims that changed, the worst comes first. */
function topClaimIn(changes: StatusChange[]): string {
  const top = changes.find((change) => change.top);
  return top?.after ? ` ${nameOf(top)} is now ${inWords(top.after)}.` : "";
}
