import { Field } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { useTypedReason } from "./typedReason";
import { usePlanning } from "./usePlanning";

export function PlanRevert({ version, onClose }: { version: number; onClose: () => void }) {
  const planning = usePlanning();
  const reason = useTypedReason(`revert ${version}`);
  const plan = async (value: Values) => {
    await planning.mutateAsync({ revert_to: version, reason: value("reason").trim() });
    reason.forget();
  };
  return (
    <FormDialog
      title={`Revert to version ${version}?`}
      action="Make a plan"
      onSubmit={plan}
      onClose={onClose}
    >
      <p>You see what it would undo before anything changes.</p>
      <Field label="Reason" hint="It is kept in the history, which assessors read too.">
        <textarea {...reason.field} data-autofocus />
      </Field>
    </FormDialog>
  );
}
