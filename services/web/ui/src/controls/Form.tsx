import { useMutation } from "@tanstack/react-query";
import { useEffectEvent, useLayoutEffect, useRef, type ReactNode } from "react";

import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Failure } from "./Failure";
import type { Kept } from "./kept";

/** The value of the form's control of that name; empty when there is none, or it is not ticked. */
export type Values = (name: string) => string;

interface FormProps {
  action: string;
  danger?: boolean;
  /** Why it cannot be sent yet. */
  reason?: string | null;
  /** What it throws is shown, and what was typed stays. */
  onSubmit: (value: Values) => Promise<unknown>;
  onCancel?: () => void;
  /** The controls go on showing what was sent. */
  keep?: boolean;
  /** Where what is typed is kept until it is sent or cancelled. */
  typed?: Kept<Record<string, string>>;
  className?: string;
  children?: ReactNode;
}

/** The failure is shown from the state of the mutation. */
const ignore = () => undefined;

const textFields = (form: HTMLFormElement | null) => [
  ...(form?.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>(
    "textarea[name], input[name]:not([type])",
  ) ?? []),
];

export function Form({
  action,
  danger,
  reason,
  onSubmit,
  onCancel,
  keep,
  typed,
  className,
  children,
}: FormProps) {
  const sending = useMutation({ mutationFn: onSubmit, gcTime: 0 });
  // The state of the mutation follows a moment later, and a second Enter may come before that.
  const isSent = useRef(false);
  const element = useRef<HTMLFormElement>(null);
  const restore = useEffectEvent(() => {
    const texts = typed?.get() ?? {};
    for (const field of textFields(element.current)) field.value = texts[field.name] ?? field.value;
  });
  useLayoutEffect(() => restore(), []);
  return (
    <form
      ref={element}
      onInput={({ currentTarget }) =>
        typed?.set(Object.fromEntries(textFields(currentTarget).map((f) => [f.name, f.value])))
      }
      className={className ?? "stack"}
      onSubmit={(event) => {
        event.preventDefault();
        if (reason || isSent.current) return;
        isSent.current = true;
        const form = event.currentTarget;
        const data = new FormData(form);
        const value: Values = (name) => (data.get(name) as string | null) ?? "";
        void sending
          .mutateAsync(value)
          .then((outcome) => {
            if (outcome !== false) typed?.set(null);
            // A dialog's form is gone once it has succeeded, or else is still being worked on.
            if (!onCancel && !keep) form.reset();
          }, ignore)
          .finally(() => (isSent.current = false));
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
          event.preventDefault();
          event.currentTarget.requestSubmit();
        }
      }}
    >
      {children}
      <Failure error={sending.error} />
      <div className="form-actions">
        {reason && <small className="muted">{reason}</small>}
        {onCancel && (
          <Button
            onClick={() => {
              typed?.set(null);
              onCancel();
            }}
          >
            Cancel
          </Button>
        )}
        <Button
          type="submit"
          look={danger ? "danger" : "primary"}
          reason={reason}
          busy={sending.isPending}
        >
          {action}
        </Button>
      </div>
    </form>
  );
}

interface FormDialogProps extends Omit<FormProps, "onCancel"> {
  title: string;
  wide?: boolean;
  onClose: () => void;
}

/** Closes once `onSubmit` has succeeded, unless that gives false. */
export function FormDialog({ title, wide, onClose, onSubmit, ...form }: FormDialogProps) {
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <Form
        {...form}
        onCancel={onClose}
        onSubmit={async (value) => {
          const isDone = (await onSubmit(value)) !== false;
          if (isDone) onClose();
          return isDone;
        }}
      />
    </Dialog>
  );
}
