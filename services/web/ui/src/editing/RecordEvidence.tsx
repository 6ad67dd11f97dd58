import { useState } from "react";

import type { ElementDetail } from "../api/types";
import { EVIDENCE, nameOf } from "../argument/words";
import { Field, Tick } from "../controls/Field";
import type { Values } from "../controls/Form";
import { TargetedDialog, type DialogProps } from "./EditDialog";
import { edit } from "./edits";

type Key = keyof typeof EVIDENCE;
const KEYS = Object.keys(EVIDENCE) as Key[];
const HINTS: Partial<typeof EVIDENCE> = {
  location: "A path, an address or a document number. It is never fetched.",
  valid_until: "Such as 2030-06-30.",
  digest: "sha256: and 64 hexadecimal digits, in lower case.",
};

export function RecordEvidence({ element, ...dialog }: DialogProps & { element: ElementDetail }) {
  const title = `Record the evidence of ${nameOf(element)}`;
  const [typed, setTyped] = useState<Partial<Record<Key, string>>>({});
  const was = (key: Key) => element.evidence?.[key] ?? "";
  const now = (key: Key) => typed[key]?.trim() ?? was(key);
  const changed = KEYS.filter((key) => now(key) !== was(key));
  // Sent with a new location or version, the old digest vouches that the content is the same.
  const digestInQuestion =
    was("digest") !== "" &&
    !changed.includes("digest") &&
    (changed.includes("location") || changed.includes("version"));

  const record = async (value: Values) => {
    const fields = Object.fromEntries(changed.map((key) => [key, now(key)]));
    if (digestInQuestion) fields.digest = value("content") === "same" ? was("digest") : "";
    const operation = { type: "SetEvidence", element: element.id, ...fields } as const;
    return !changed.length || dialog.editor.send(edit(title, [element], operation));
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
