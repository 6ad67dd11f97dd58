/** What the report says before it comes to the argument. */
import { useQuery } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useState } from "react";

import { answer, api, type Schemas } from "../api/client";
import { CASE, caseKey, inCase, read } from "../api/queries";
import type { EvidenceFile, Lens } from "../api/types";
import { caseAddress, upload } from "../api/upload";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { FileButton } from "../controls/FileButton";
import type { Values } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { FileLink } from "../evidence/FileLink";
import { Part } from "../inspector/Parts";
import { TargetedDialog, type DialogProps } from "./EditDialog";
import type { Editor } from "./editor";

type Front = Schemas["FrontMatterRead"];
const TEXTS = { document_number: "Document number", description: "The system", scope: "Scope" };
const NAMES = Object.keys(TEXTS) as (keyof typeof TEXTS)[];

const frontMatterQuery = ({ caseId, view }: Lens) =>
  read([...caseKey(caseId), "front matter", view], () =>
    answer(api.GET(`${CASE}/front-matter`, { params: { ...inCase(caseId), query: { view } } })),
  );

export function FrontMatterPart({ editor, lens }: { editor: Editor; lens: Lens }) {
  const found = useQuery(frontMatterQuery(lens));
  const front = found.data;
  const change = front && (
    <Button
      look="quiet"
      aria-label="Edit: Front matter"
      reason={editor.reason}
      onClick={() =>
        void editor.ask((close) => <EditFrontMatter editor={editor} was={front} onClose={close} />)
      }
    >
      <Pencil />
    </Button>
  );
  return (
    <Part title="Front matter" action={change}>
      <Loaded read={found}>
        {(shown) =>
          shown.logo || NAMES.some((name) => shown[name]) ? (
            <dl className="facts">
              {NAMES.filter((name) => shown[name]).map((name) => (
                <div key={name}>
                  <dt>{TEXTS[name]}</dt>
                  <dd className="prose" dir="auto">
                    {shown[name]}
                  </dd>
                </div>
              ))}
              {shown.logo && <Logo caseId={lens.caseId} digest={shown.logo} />}
            </dl>
          ) : (
            <p className="muted">
              Describe the system and the scope, and the report opens with them.
            </p>
          )
        }
      </Loaded>
    </Part>
  );
}

function Logo({ caseId, digest }: { caseId: string; digest: string }) {
  const params = { path: { case_id: caseId, digest } };
  const about = () => answer(api.GET(`${CASE}/files/{digest}/about`, { params }));
  const file = useQuery(read([...caseKey(caseId), "file about", digest], about, ["file"]));
  return (
    <div>
      <dt>Logo</dt>
      <dd>{file.data ? <FileLink file={file.data} /> : file.error?.message}</dd>
    </div>
  );
}

function EditFrontMatter({ was, ...dialog }: DialogProps & { was: Front }) {
  // Undefined while it stays as it is.
  const [logo, setLogo] = useState<File | null>();
  const { editor } = dialog;
  const save = async (value: Values) => {
    const changed = NAMES.filter((name) => value(name).trim() !== was[name]);
    const fields = Object.fromEntries(changed.map((name) => [name, value(name)]));
    if (logo === null) fields.logo = "";
    if (logo) {
      const file = await upload<EvidenceFile>(`${caseAddress(editor.lens.caseId)}/files`, [logo]);
      if (file.kind !== "image")
        throw new Error(`${logo.name} is no PNG, JPEG, GIF or WebP image.`);
      fields.logo = file.digest;
    }
    const operations = [{ type: "SetFrontMatter", ...fields } as const];
    const edit = {
      title: "Edit the front matter",
      operations,
      touches: null,
      seen: was.working_revision,
    };
    return !Object.keys(fields).length || editor.send(edit);
  };
  const hasLogo = logo ?? (logo === undefined && was.logo);
  return (
    <TargetedDialog
      {...dialog}
      title="Front matter of the report"
      action="Save"
      wide
      onSubmit={save}
    >
      <Field label={TEXTS.document_number}>
        <input
          name="document_number"
          dir="auto"
          maxLength={100}
          autoComplete="off"
          defaultValue={was.document_number}
          data-autofocus
        />
      </Field>
      <Field label={TEXTS.description} hint="What it is, and where and by whom it is used.">
        <textarea name="description" dir="auto" defaultValue={was.description} />
      </Field>
      <Field label={TEXTS.scope} hint="What the case covers, and what it leaves out.">
        <textarea name="scope" dir="auto" defaultValue={was.scope} />
      </Field>
      <div className="row">
        <FileButton onFiles={([file]) => setLogo(file)}>Choose a logo…</FileButton>
        <bdi className="muted">{logo?.name ?? (hasLogo ? "There is one." : "There is none.")}</bdi>
        {hasLogo && <Button onClick={() => setLogo(null)}>Remove the logo</Button>}
      </div>
    </TargetedDialog>
  );
}
