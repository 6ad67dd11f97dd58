import type { ComponentProps } from "react";

import { FormDialog, type Values } from "../controls/Form";
import { holdKeysThrough } from "../controls/keyboard";
import type { Editor } from "./editor";
import type { Structural } from "./types";

export interface DialogProps {
  editor: Editor;
  onClose: () => void;
}

type FormProps = ComponentProps<typeof FormDialog>;

/** A form that edits the case, and says where the edit will go. */
export function TargetedDialog({ editor, children, ...form }: FormProps & DialogProps) {
  const send = (value: Values) => {
    const sending = form.onSubmit(value);
    holdKeysThrough(sending);
    return sending;
  };
  return (
    <FormDialog typed={editor.typed(form.title)} {...form} onSubmit={send}>
      {children}
      <p className={`destination ${editor.target}`}>
        {editor.target === "working"
          ? "This is staged in the working draft, for review."
          : "This changes the accepted case at once, as a new version that you approve and assessors can read."}
      </p>
    </FormDialog>
  );
}

interface Props extends Omit<FormProps, "onSubmit">, DialogProps {
  edit: (value: Values) => Structural | Promise<Structural>;
}

export function EditDialog({ edit, ...dialog }: Props) {
  return (
    <TargetedDialog {...dialog} onSubmit={async (value) => dialog.editor.send(await edit(value))} />
  );
}

/** For an edit made by one drag or key, which is too easy a way to approve a version by accident. */
export function sendGesture(editor: Editor, edit: Structural): Promise<unknown> {
  if (editor.target === "working") return editor.send(edit);
  return editor.ask((close) => (
    <EditDialog
      editor={editor}
      title={`${edit.title}?`}
      action="Accept"
      edit={() => edit}
      onClose={close}
    />
  ));
}
