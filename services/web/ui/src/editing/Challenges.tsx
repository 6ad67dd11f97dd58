import { useState } from "react";

import { readElement } from "../api/queries";
import type { ElementDetail, LinkDetail } from "../api/types";
import { CHALLENGE_STATES, nameOf } from "../argument/words";
import { Choice, Field, Options } from "../controls/Field";
import type { Values } from "../controls/Form";
import { EditDialog, type DialogProps } from "./EditDialog";
import { CREATE, edit } from "./edits";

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
    <EditDialog {...dialog} title={title} action="Add challenge" edit={challenge}>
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
      action="Save"
      edit={(value) =>
        edit(`Mark a challenge ${value("state")}`, link.ends, {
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
      <Field label="Reason">
        <textarea name="reason" dir="auto" required />
      </Field>
    </EditDialog>
  );
}
