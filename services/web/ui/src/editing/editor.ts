import { useMemo } from "react";

import { useMe } from "../account/Session";
import { refreshCase } from "../api/cache";
import type { Lens } from "../api/types";
import { useOpenCase, type OpenCase, type Target } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { kept, type Kept } from "../controls/kept";
import { useAsk, type Ask } from "../controls/Prompts";
import { useGo, usePlace, type Place, type View } from "../workbench/place";
import { sendSince, sendWording } from "./staleness";
import type { Structural, Wording } from "./types";

/**
 * Editing as of one frame. A dialog keeps the editor that it was opened with, and so the target and
 * the revision that its author was looking at.
 */
export interface Editor {
  /** Why nothing can be edited just now. */
  reason: string | null;
  target: Target;
  /** The target's own view, without tombstones. */
  lens: Lens;
  /** Where text that is typed and not yet sent is kept, for this target and language. */
  typed: <T>(purpose: string) => Kept<T>;
  /** The element whose branch was copied, in this case. */
  copied: Kept<{ id: string; name: string }>;
  ask: Ask;
  go: (change: Partial<Place>) => void;
  /** Gives false if the person withdrew it. What it creates as `$new` is selected. */
  send: (edit: Structural, seen?: number) => Promise<boolean>;
  reword: (wording: Wording, text: string, startedFrom: string) => Promise<boolean>;
}

export const TARGETS: Record<Target, string> = {
  working: "Working draft",
  accepted: "Accepted case",
};

export function whyNotTarget({ kase, draftError }: OpenCase, target: Target): string | null {
  if (target === "working") {
    return (
      lacking(kase, "author") ?? (draftError && "The draft cannot be applied. Mend it in Review.")
    );
  }
  const rule = "This case needs an independent approver, so nobody edits it directly.";
  return lacking(kase, "approver") ?? (kase.rules.independent_approver ? rule : null);
}

function whyNotView(view: View, target: Target): string | null {
  if (view === target) return null;
  return `Edits go to the ${TARGETS[target].toLowerCase()}, and this is another view.`;
}

export function useEditor(frameRevision: number): Editor {
  const open = useOpenCase();
  const { view, language } = usePlace();
  const { username } = useMe();
  const [ask, go] = [useAsk(), useGo()];
  const { target } = open;
  const caseId = open.kase.id;
  const reason = whyNotTarget(open, target) ?? whyNotView(view, target);

  return useMemo(() => {
    const to = { caseId, target, username, ask };
    const catchUp = () =>
      refreshCase(caseId, ["revision", target === "working" ? "staged" : "accepted"]);
    return {
      reason,
      target,
      lens: { caseId, view: target, language: language ?? undefined },
      typed: (purpose) =>
        kept(`typed ${caseId} ${username} ${target} ${language ?? ""} ${purpose}`),
      copied: kept(`copied ${caseId} ${username}`),
      ask,
      go,
      async send(edit, seen = frameRevision) {
        const sent = await sendSince(to, edit, seen);
        if (!sent) return false;
        await catchUp();
        const id = sent.created.$new;
        if (id) go({ selection: { id, kind: "element" } });
        return true;
      },
      async reword(wording, text, startedFrom) {
        const outcome = await sendWording(to, wording, text, startedFrom);
        if (outcome && outcome !== "settled") await catchUp();
        return outcome !== null;
      },
    };
  }, [caseId, target, username, ask, go, reason, language, frameRevision]);
}
