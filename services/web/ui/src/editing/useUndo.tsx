import { useMutation } from "@tanstack/react-query";

import { useMe } from "../account/Session";
import { api } from "../api/client";
import { CASE, inCase } from "../api/queries";
import { useOpenCase } from "../cases/openCase";
import { notify, notifyFailure } from "../controls/Notices";
import { PlanRevert } from "../review/PlanRevert";
import { revise } from "../review/revising";
import type { Editor } from "./editor";
import { isOwn } from "./ownGroup";

/** In the draft, takes back the person's last edit. The accepted case is only ever reverted. */
export function useUndo(editor: Editor) {
  const { kase, applied } = useOpenCase();
  const { username } = useMe();
  const own = applied.filter((group) => isOwn(group, username));
  const undoing = useMutation({
    mutationFn: () =>
      revise(kase, own, (body) =>
        api.POST(`${CASE}/draft/undo`, { params: inCase(kase.id), body }),
      ),
    onSuccess: () => notify("Your last edit has been taken out of the draft."),
    onError: notifyFailure,
  });
  const busy = undoing.isPending;

  if (editor.target === "working") {
    const reason = editor.reason ?? (own.length ? null : "The draft holds no edit of yours.");
    return { reason, busy, hint: "Undo your last edit", run: () => undoing.mutate() };
  }
  const previous = kase.accepted_version - 1;
  return {
    reason: editor.reason ?? (previous ? null : "This is the first version."),
    busy,
    hint: `Plan a revert to version ${previous}`,
    run: () => void editor.ask((close) => <PlanRevert version={previous} onClose={close} />),
  };
}
