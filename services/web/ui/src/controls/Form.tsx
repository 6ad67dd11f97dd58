import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Failure } from "./Failure";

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
  className?: string;
  children?: ReactNode;
}

export function Form({
  action,
  danger,
  reason,
  onSubmit,
  onCancel,
  keep,
  className,
  children,
}: FormProps) {
  const sending = useMutation({ mutationFn: onSubmit, gcTime: 0 });
  return (
    <form
      className={className ?? "stack"}
      onSubmit={(event) => {
        event.preventDefault();
        if (reason || sending.isPending) return;
        const form = event.currentTarget;
        const data = new FormData(form);
        const value: Values = (name) => (data.get(name) as string | null) ?? "";
        // A dialog's form is gone once it has succeeded, or else is still being worked on.
        sending.mutate(value, onCancel || keep ? {} : { onSuccess: () => form.reset() });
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
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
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
          if ((await onSubmit(value)) !== false) onClose();
        }}
      />
    </Dialog>
  );
}
