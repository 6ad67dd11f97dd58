import { useMutation, useQuery } from "@tanstack/react-query";

import { cache } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { CASE, caseKey, inCase, read } from "../api/queries";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { FormDialog } from "../controls/Form";
import { notify, notifyFailure } from "../controls/Notices";
import { operationInWords } from "../review/operations";
import { PlanRevert } from "../review/PlanRevert";
import { revise } from "../review/revising";
import type { Editor } from "./editor";

type Step = "undo" | "redo";

const NOTHING = { undo: "The draft holds no edit of yours.", redo: "There is nothing to redo." };

const undoQuery = (caseId: string) =>
  read([...caseKey(caseId), "undo"], () =>
    answer(api.GET(`${CASE}/draft/undo`, { params: inCase(caseId) })),
  );

function inWords({ operations: [first = {}], operation_count }: Schemas["Undoable"]): string {
  const { verb, subject } = operationInWords(first);
  const text = typeof first.text === "string" ? first.text : "";
  const quoted = text && ` “${text.length > 60 ? `${text.slice(0, 59)}…` : text}”`;
  const more = operation_count > 1 ? `, and ${counted(operation_count - 1, "more step")}` : "";
  return `${verb} ${subject}${quoted}${more}`;
}

/** In the draft, takes back the person's last edit. The accepted case is only ever reverted. */
export function useUndo(editor: Editor, step: Step) {
  const { kase } = useOpenCase();
  const inDraft = editor.target === "working";
  const known = useQuery({ ...undoQuery(kase.id), enabled: inDraft && !editor.reason }).data;

  async function take() {
    const next = (await cache.query({ ...undoQuery(kase.id), staleTime: 0 }))[step];
    if (!next) {
      notify(NOTHING[step]);
      return;
    }
    const { group } = next;
    const agreed =
      group.state !== "ready" ||
      (await editor.ask<true>((close, reply) => (
        <FormDialog
          title={`Change “${group.title}”, which you have submitted?`}
          action={step === "undo" ? "Undo it" : "Redo it"}
          onSubmit={() => reply(true)}
          onClose={close}
        >
          <p className="prose quoted">{inWords(next)}</p>
          <p>The group will no longer be ready for review, until you submit it again.</p>
        </FormDialog>
      )));
    if (!agreed) return;
    await revise(step, kase, [group], (body) =>
      api.POST(`${CASE}/draft/${step}`, { params: inCase(kase.id), body }),
    );
    notify(`${step === "undo" ? "Undone" : "Redone"} in “${group.title}”: ${inWords(next)}`);
  }

  // Each press is one step, taken after those before it.
  const taking = useMutation({ mutationFn: take, onError: notifyFailure, scope: { id: "undo" } });
  const busy = taking.isPending;
  if (inDraft) {
    const next = known?.[step];
    const hint = next ? `${step === "undo" ? "Undo" : "Redo"}: ${inWords(next)}` : "";
    const reason = editor.reason ?? (known && !next ? NOTHING[step] : null);
    return { reason, barred: editor.reason, busy, hint, run: () => taking.mutate() };
  }
  const previous = kase.accepted_version - 1;
  const first = previous ? null : "This is the first version.";
  const reason =
    editor.reason ?? (step === "redo" ? "Only an edit of the draft is redone." : first);
  return {
    reason,
    barred: reason,
    busy,
    hint: `Plan a revert to version ${previous}`,
    run: () => void editor.ask((close) => <PlanRevert version={previous} onClose={close} />),
  };
}
