import { answer, api, type Schemas } from "../api/client";
import { CASE, inCase } from "../api/queries";
import type { Lens } from "../api/types";
import { Field } from "../controls/Field";
import { Reword } from "./Details";
import { EditDialog, type DialogProps } from "./EditDialog";
import { edit } from "./edits";
import type { Wording } from "./types";

type Term = Schemas["TermView"];

export function AddTerm(dialog: DialogProps) {
  return (
    <EditDialog
      {...dialog}
      title="Define a term"
      action="Add term"
      edit={(value) =>
        edit(`Define ${value("name")}`, [], {
          type: "CreateTerm",
          name: value("name"),
          text: value("text"),
        })
      }
    >
      <Field label="Term">
        <input name="name" dir="auto" autoComplete="off" required data-autofocus />
      </Field>
      <Field label="Meaning">
        <textarea name="text" dir="auto" required />
      </Field>
    </EditDialog>
  );
}

function termWording({ caseId, view }: Lens, term: Term, field: "name" | "text"): Wording {
  const subject = `the ${field === "name" ? "term" : "meaning of"} “${term.name}”`;
  return {
    subject,
    async read() {
      let cursor: string | undefined;
      do {
        const params = { ...inCase(caseId), query: { view, limit: 1000, cursor } };
        const page = await answer(api.GET(`${CASE}/terms`, { params }));
        const now = page.items.find((each) => each.id === term.id);
        if (now) return { text: now[field], revision: page.working_revision };
        cursor = page.next_cursor ?? undefined;
      } while (cursor);
      return null;
    },
    edit: (text) => ({
      title: `Reword ${subject}`,
      operations: [{ type: "UpdateTerm", element: term.id, [field]: text }],
    }),
  };
}

export function RewordTerm({
  term,
  field,
  ...dialog
}: DialogProps & { term: Term; field: "name" | "text" }) {
  return (
    <Reword
      {...dialog}
      label={field === "name" ? "Term" : "Meaning"}
      wording={termWording(dialog.editor.lens, term, field)}
      startedFrom={term[field]}
      oneLine={field === "name"}
    />
  );
}

export function RemoveTerm({ term, ...dialog }: DialogProps & { term: Term }) {
  const title = `Remove the term “${term.name}”`;
  return (
    <EditDialog
      {...dialog}
      title={title}
      action="Remove"
      danger
      // Events name elements and not terms, so any revision since may have changed this one.
      edit={() => ({
        title,
        operations: [{ type: "RemoveTerm", element: term.id }],
        touches: null,
      })}
    >
      <p className="prose quoted" dir="auto">
        {term.text}
      </p>
    </EditDialog>
  );
}
