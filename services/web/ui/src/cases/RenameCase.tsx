import { cache, refreshCase } from "../api/cache";
import { answer, api } from "../api/client";
import { CASE, casesQuery, inCase } from "../api/queries";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { useAsk } from "../controls/Prompts";
import { useOpenCase } from "./openCase";
import { ARCHIVED, lacking } from "./roles";

export function RenameCase() {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const rename = async (value: Values) => {
    await answer(api.PATCH(CASE, { params: inCase(kase.id), body: { name: value("name") } }));
    await Promise.all([refreshCase(kase.id), cache.invalidateQueries(casesQuery)]);
  };
  const dialog = (close: () => void) => (
    <FormDialog title="Rename this case" action="Rename" onSubmit={rename} onClose={close}>
      <Field label="Name" hint="The case’s file keeps the name that is written in it.">
        <input name="name" defaultValue={kase.name} maxLength={300} required data-autofocus />
      </Field>
    </FormDialog>
  );
  return (
    <Button
      reason={kase.archived ? ARCHIVED : lacking(kase, "admin")}
      onClick={() => void ask(dialog)}
    >
      Rename the case…
    </Button>
  );
}
