/** Dialogs for modules, and for moving a branch between them. */
import { useQuery } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import { CASE, everyPage, inCase, modulesQuery } from "../api/queries";
import type { ElementDetail } from "../api/types";
import { nameOf } from "../argument/words";
import { Field, Options } from "../controls/Field";
import type { Values } from "../controls/Form";
import { Reword } from "./Details";
import { EditDialog, type DialogProps } from "./EditDialog";
import { anywhere, edit } from "./edits";
import type { Wording } from "./types";

type Props = DialogProps & { module: Schemas["CountedModule"] };

export const moduleName = ({ name }: { name: string }) => name || "Unnamed module";

export function AddModule(dialog: DialogProps) {
  return (
    <EditDialog
      {...dialog}
      title="Add a module"
      action="Add module"
      edit={(value) => edit("Add a module", [], { type: "CreateModule", name: value("name") })}
    >
      <Field label="Name">
        <input name="name" dir="auto" autoComplete="off" required data-autofocus />
      </Field>
    </EditDialog>
  );
}

export function RenameModule({ module, ...dialog }: Props) {
  const { caseId, view } = dialog.editor.lens;
  const subject = `the name of the module ${moduleName(module)}`;
  const wording: Wording = {
    subject,
    async read() {
      let revision = Infinity;
      const all = await everyPage(async (paging) => {
        const params = { ...inCase(caseId), query: { view, ...paging } };
        const page = await answer(api.GET(`${CASE}/modules`, { params }));
        revision = Math.min(revision, page.working_revision);
        return page;
      });
      const now = all.find(({ id }) => id === module.id);
      return now ? { text: now.name, revision } : null;
    },
    edit: (name) => ({
      title: `Change ${subject}`,
      operations: [{ type: "RenameModule", element: module.id, name }],
    }),
  };
  return <Reword {...dialog} label="Name" wording={wording} startedFrom={module.name} oneLine />;
}

export function RemoveModule({ module, ...dialog }: Props) {
  const title = `Remove the module ${moduleName(module)}`;
  return (
    <EditDialog
      {...dialog}
      title={title}
      action="Remove"
      danger
      edit={() => edit(title, [], { type: "RemoveModule", element: module.id })}
    >
      <p>It holds no element.</p>
    </EditDialog>
  );
}

export function MoveToModule({ element, ...dialog }: DialogProps & { element: ElementDetail }) {
  const modules = useQuery(modulesQuery(dialog.editor.lens)).data;
  const others = modules?.filter(({ id }) => id !== element.module) ?? [];
  const title = `Move ${nameOf(element)} to another module`;
  const move = (value: Values) => {
    const name = value("name").trim();
    if (!name === !value("module")) throw new Error("Choose a module, or else name a new one.");
    const made = name ? [{ type: "CreateModule", name, ref: "$module" } as const] : [];
    const module = name ? "$module" : value("module");
    return anywhere(
      edit(title, [element], ...made, { type: "MoveToModule", element: element.id, module }),
    );
  };
  return (
    <EditDialog {...dialog} title={title} action="Move" edit={move}>
      <p className="muted">
        What only it uses goes along. Where a link then crosses between modules, an away element
        stands in. No claim becomes suspect.
      </p>
      <Field label="Module">
        <select name="module" data-autofocus>
          <option value="">Choose…</option>
          <Options labels={Object.fromEntries(others.map((each) => [each.id, moduleName(each)]))} />
        </select>
      </Field>
      <Field label="Or a new module">
        <input name="name" dir="auto" autoComplete="off" />
      </Field>
    </EditDialog>
  );
}
