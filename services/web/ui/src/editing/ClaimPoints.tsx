import { Plus, X } from "lucide-react";
import { useState } from "react";

import type { ElementDetail, LinkDetail } from "../api/types";
import { ElementName } from "../argument/ElementLink";
import { nameOf } from "../argument/words";
import { Button } from "../controls/Button";
import { notifyFailure } from "../controls/Notices";
import { whyNotEdit } from "./actions";
import { sendGesture, TargetedDialog, type DialogProps } from "./EditDialog";
import type { Editor } from "./editor";
import { edit, editOfLink } from "./edits";
import { ElementPicker, type Picked } from "./ElementPicker";

interface Props {
  subject: ElementDetail | LinkDetail;
  editor: Editor;
}

function pointing(subject: Props["subject"], verb: "Add" | "Remove", claim: string) {
  const operation = { type: `${verb}ClaimPoint`, element: subject.id, claim } as const;
  const title = `${verb} a claim point of ${"ends" in subject ? "this link" : nameOf(subject)}`;
  return "ends" in subject
    ? editOfLink(title, subject, operation)
    : edit(title, [subject], operation);
}

export function AddClaimPointButton({ subject, editor }: Props) {
  return (
    <Button
      look="quiet"
      aria-label="Add a claim point"
      reason={whyNotEdit(editor, subject)}
      onClick={() =>
        void editor.ask((close) => <AddClaimPoint {...{ subject, editor }} onClose={close} />)
      }
    >
      <Plus />
    </Button>
  );
}

export function ClaimPoints({ subject, editor }: Props) {
  if (!subject.claim_points.length) return <p className="muted">None.</p>;
  return subject.claim_points.map((id) => (
    <div key={id} className="row compact">
      <ElementName id={id} />
      <Button
        look="quiet"
        aria-label="Remove this claim point"
        reason={whyNotEdit(editor, subject)}
        onClick={() =>
          void sendGesture(editor, pointing(subject, "Remove", id)).catch(notifyFailure)
        }
      >
        <X />
      </Button>
    </div>
  ));
}

function AddClaimPoint({ subject, ...dialog }: Props & DialogProps) {
  const [claim, setClaim] = useState<Picked>();
  return (
    <TargetedDialog
      {...dialog}
      title="Add an assurance claim point"
      action="Add"
      reason={claim ? null : "Pick a goal first."}
      onSubmit={async () => claim && dialog.editor.send(pointing(subject, "Add", claim.id))}
    >
      <ElementPicker
        label="The goal that argues confidence in it"
        lens={dialog.editor.lens}
        offer={({ id, role }) =>
          role === "goal" && id !== subject.id && !subject.claim_points.includes(id)
        }
        picked={claim}
        onPick={setClaim}
      />
    </TargetedDialog>
  );
}
