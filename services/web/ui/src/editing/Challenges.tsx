import { useState } from "react";

import { answer, api } from "../api/client";
import { CASE, inCase, readElement, readLink } from "../api/queries";
import type { ElementDetail, LinkDetail } from "../api/types";
import { CHALLENGE_STATES, nameOf } from "../argument/words";
import { Choice, Field, Options } from "../controls/Field";
import type { Values } from "../controls/Form";
import { EditDialog, type DialogProps } from "./EditDialog";
import type { Editor } from "./editor";
import { CREATE, edit, editOfLink } from "./edits";

const COUNTERS = [
  { value: "goal", label: "A counter-claim" },
  { value: "solution", label: "Counter-evidence" },
] as const;

export function Challenge({
  subject,
  ...dialog
}: DialogProps & { subject: ElementDetail | LinkDetail }) {
  const [role, setRole] = useState<"goal" | "solution">("goal");
  const title = `Challenge ${"ends" in subject ? "this link" : nameOf(subject)}`;
  const challenge = async (value: Values) => {
    const near = "ends" in subject ? await readElement(dialog.editor.lens, subject.child) : subject;
    return edit(
      "ends" in subject ? `Challenge the link to ${nameOf(near)}` : title,
      "ends" in subject ? subject.ends : [subject],
      { type: CREATE[role], ref: "$new", text: value("text"), module: near.module },
      { type: "AddChallenge", parent: subject.id, child: "$new" },
    );
  };
  return (
    <EditDialog
      {...dialog}
      title={title}
      action="Add challenge"
      typed={dialog.editor.typed(`challenge to ${subject.id}`)}
      edit={challenge}
    >
      <Choice legend="With" options={[...COUNTERS]} value={role} onChange={setRole} />
      <Field label="Statement" hint="What, if true, would defeat it.">
        <textarea name="text" dir="auto" required data-autofocus />
      </Field>
    </EditDialog>
  );
}

export function SettleChallenge({ link, ...dialog }: DialogProps & { link: LinkDetail }) {
  return (
    <EditDialog
      {...dialog}
      title="Settle this challenge"
      typed={dialog.editor.typed(`settling ${link.id}`)}
      action="Save"
      edit={(value) =>
        editOfLink(`Mark a challenge ${value("state")}`, link, {
          type: "SetChallengeState",
          parent: link.parent,
          child: link.child,
          state: value("state") as keyof typeof CHALLENGE_STATES,
          reason: value("reason"),
        })
      }
    >
      <p className="prose quoted" dir="auto">
        {link.ends[1]?.text}
      </p>
      {link.state && link.reason && (
        <p className="prose muted" dir="auto">
          {CHALLENGE_STATES[link.state]} so far: {link.reason}
        </p>
      )}
      <Field
        label="State"
        hint="Resolved: it has been answered. Upheld: it stands, and defeats its target."
      >
        <select name="state" defaultValue="" required data-autofocus>
          <option value="">Choose…</option>
          <Options labels={CHALLENGE_STATES} />
        </select>
      </Field>
      <Field label="Reason" hint="It becomes part of the case, so assessors will read it.">
        <textarea name="reason" dir="auto" required />
      </Field>
    </EditDialog>
  );
}

/** The link is looked up, because an element lists only the first of its children. */
export async function settle(editor: Editor, parent: string, child: string) {
  const { caseId, view } = editor.lens;
  const query = { view, parent, child, kind: "challenged_by" } as const;
  const found = await answer(api.GET(`${CASE}/links`, { params: { ...inCase(caseId), query } }));
  if (!found.items[0]) throw new Error("Someone has just removed that challenge.");
  const link = await readLink(editor.lens, found.items[0].id);
  return editor.ask((close) => <SettleChallenge editor={editor} link={link} onClose={close} />);
}
