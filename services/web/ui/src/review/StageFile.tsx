/** Staging what a file changes, compared with the version that it was exported from. */
import { refreshCase } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { once } from "../api/once";
import { CASE, inCase } from "../api/queries";
import { caseAddress, upload } from "../api/upload";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Field } from "../controls/Field";
import { FileButton } from "../controls/FileButton";
import { FormDialog, type Values } from "../controls/Form";
import { notify } from "../controls/Notices";
import { useAsk } from "../controls/Prompts";

export function StageFileButton() {
  const { kase } = useOpenCase();
  const ask = useAsk();
  return (
    <FileButton
      title="Stage the edits in an exported file, such as LTAC, as one group"
      reason={lacking(kase, "author")}
      multiple
      onFiles={(files) => void ask((close) => <StageFile files={files} onClose={close} />)}
    >
      Stage a file’s changes…
    </FileButton>
  );
}

export function StageFile(props: { files: File[]; base?: number; onClose: () => void }) {
  const { kase } = useOpenCase();
  const { files } = props;
  const stage = async (value: Values) => {
    const given = { base_version: value("base"), title: value("title") };
    const what = [kase.id, given, files.map((file) => [file.name, file.lastModified])];
    const staged = await once(what, async (idempotency_key) => {
      // The file is compared with the draft as it is then, so the latest revision is the right one.
      const { working_revision } = await answer(api.GET(CASE, { params: inCase(kase.id) }));
      const fields = {
        ...given,
        idempotency_key,
        expected_working_revision: `${working_revision}`,
      };
      return () =>
        upload<Schemas["Staged"]>(`${caseAddress(kase.id)}/draft/file`, files, { fields });
    });
    notify(`Staged ${counted(staged.ids.length, "operation")} as “${given.title}”.`);
    await refreshCase(kase.id);
  };
  return (
    <FormDialog
      title="Stage a file’s changes"
      action="Stage"
      onSubmit={stage}
      onClose={props.onClose}
    >
      <Field
        label="The version that it was exported from"
        hint="Only what the file changes in that version is staged. Later work stays."
      >
        {/* With a wrong version, the group would undo later work, so none is guessed. */}
        <input
          name="base"
          type="number"
          min={1}
          max={kase.accepted_version}
          defaultValue={props.base ?? (kase.accepted_version === 1 ? 1 : undefined)}
          required
          data-autofocus
        />
      </Field>
      <Field
        label="Title of the group"
        hint="Once accepted, it goes into the audit log, which assessors read."
      >
        <input
          name="title"
          defaultValue={`Changes in ${files[0]?.name ?? ""}`}
          maxLength={300}
          required
        />
      </Field>
    </FormDialog>
  );
}
