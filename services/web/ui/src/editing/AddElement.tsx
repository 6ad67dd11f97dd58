import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { modulesQuery } from "../api/queries";
import type { ElementDetail } from "../api/types";
import { RoleIcon } from "../argument/Badges";
import { nameOf, ROLES } from "../argument/words";
import { Choice, Field, Options } from "../controls/Field";
import { EditDialog, type DialogProps } from "./EditDialog";
import { CREATE, edit, type NewRole } from "./edits";

const HINTS: Record<NewRole, string> = {
  goal: "A claim that is either true or false.",
  strategy: "How the goal above follows from the goals below.",
  solution: "The evidence, precisely enough to be found.",
  context: "A definition, a scope or a reference that the claim is read with.",
  assumption: "What is taken to be true without support.",
  justification: "Why the claim or the strategy is a sound one.",
};

export const ROLE_OPTIONS = (Object.keys(CREATE) as NewRole[]).map((role) => ({
  value: role,
  label: (
    <>
      <RoleIcon role={role} decorative /> {ROLES[role]}
    </>
  ),
}));

/** Without a parent, it starts a new tree. */
export function AddElement({ parent, ...dialog }: DialogProps & { parent?: ElementDetail }) {
  const [role, setRole] = useState<NewRole>("goal");
  const modules = useQuery({ ...modulesQuery(dialog.editor.lens), enabled: !parent }).data ?? [];
  const where = parent ? ` under ${nameOf(parent)}` : "";
  return (
    <EditDialog
      {...dialog}
      title={parent ? `Add${where}` : "Add a top-level element"}
      action={`Add ${role}`}
      edit={(value) =>
        edit(`Add ${role === "assumption" ? "an" : "a"} ${role}${where}`, parent ? [parent] : [], {
          type: CREATE[role],
          ref: "$new",
          text: value("text"),
          name: value("name").trim() || undefined,
          parent: parent?.id,
          module: value("module") || undefined,
        })
      }
    >
      <Choice legend="Role" options={ROLE_OPTIONS} value={role} onChange={setRole} />
      <Field label="Statement" hint={HINTS[role]}>
        <textarea name="text" dir="auto" required data-autofocus />
      </Field>
      <Field label="Name" hint="Left empty, it is the next free label, such as G12.">
        <input name="name" dir="auto" autoComplete="off" />
      </Field>
      {!parent && modules.length > 1 && (
        <Field label="Module">
          <select name="module">
            <Options labels={Object.fromEntries(modules.map((m) => [m.id, m.name || m.id]))} />
          </select>
        </Field>
      )}
    </EditDialog>
  );
}
