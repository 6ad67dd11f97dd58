import { useState } from "react";

import type { ElementDetail } from "../api/types";
import { EVIDENCE, nameOf } from "../argument/words";
import { Field, Options, Tick } from "../controls/Field";
import type { Values } from "../controls/Form";
import { TargetedDialog, type DialogProps } from "./EditDialog";
import { edit } from "./edits";

const KEYS = [
  "location",
  "version",
  "owner",
  "valid_until",
  "digest",
  "criterion",
  "fresh_for",
] as const;
type Key = (typeof KEYS)[number] | "result" | "summary";
const RESULTS = { "": "None", passed: "Passed", failed: "Failed", unknown: "Unknown" };
const HINTS: Partial<typeof EVIDENCE> = {
  criterion: "Such as junit:brakes.*, sarif:error or json:/recall >= 0.97.",
  fresh_for: "Such as 36h or 7d. Each new file is then valid for that long.",
  location: "A path, a folder, an address or a document number. It is never fetched.",
  valid_until: "Such as 2030-06-30.",
  digest: "sha256: and 64 hexadecimal digits, in lower case.",
};

export function RecordEvidence({ element, ...dialog }: DialogProps & { element: ElementDetail }) {
  const title = `Record the evidence of ${nameOf(element)}`;
  const [typed, setTyped] = useState<Partial<Record<Key, string>>>({});
  const was = (key: Key) => element.evidence?.[key] ?? "";
  const now = (key: Key) => typed[key]?.trim() ?? was(key);
  const changed = KEYS.filter((key) => now(key) !== was(key));
  const isJudged = now("result") !== was("result") || now("summary") !== was("summary");
  // Sent with a new location or version, the old digest vouches that the content is the same.
  const digestInQuestion =
    was("digest") !== "" &&
    !changed.includes("digest") &&
    (changed.includes("location") || changed.includes("version"));

  const record = async (value: Values) => {
    const fields = Object.fromEntries(changed.map((key) => [key, now(key)]));
    if (isJudged) Object.assign(fields, { result: now("result"), summary: now("summary") });
    if (digestInQuestion) fields.digest = value("content") === "same" ? was("digest") : "";
    const operation = { type: "SetEvidence", element: element.id, ...fields } as const;
    return !Object.keys(fields).length || dialog.editor.send(edit(title, [element], operation));
  };
  return (
    <TargetedDialog {...dialog} title={title} action="Save" onSubmit={record}>
      {KEYS.map((key) => (
        <Field key={key} label={EVIDENCE[key]} hint={HINTS[key]}>
          <input
            autoComplete="off"
            value={typed[key] ?? was(key)}
            onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
            pattern={key === "digest" ? String.raw`\s*sha256:[0-9a-f]{64}\s*` : undefined}
          />
        </Field>
      ))}
      <div className="side-by-side">
        <Field label={EVIDENCE.result} hint="If the case has the file, its own result counts.">
          <select
            value={now("result")}
            onChange={({ target }) => setTyped({ ...typed, result: target.value, summary: "" })}
          >
            <Options labels={RESULTS} />
          </select>
        </Field>
        <Field label={EVIDENCE.summary}>
          <input
            autoComplete="off"
            maxLength={1000}
            value={typed.summary ?? was("summary")}
            onChange={({ target }) => setTyped({ ...typed, summary: target.value })}
          />
        </Field>
      </div>
      {digestInQuestion && (
        <fieldset className="field">
          <legend>Give the new digest above, or say what becomes of the old one</legend>
          <Tick type="radio" name="content" value="other" label="It is other content" required>
            The digest is dropped, and the claims above become suspect.
          </Tick>
          <Tick type="radio" name="content" value="same" label="It is the same content" required>
            Byte for byte. The digest is kept, and no claim becomes suspect.
          </Tick>
        </fieldset>
      )}
    </TargetedDialog>
  );
}
