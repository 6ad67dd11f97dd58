/** An element's ties to registers, in the inspector. */
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import type { ElementDetail, Operation } from "../api/types";
import { nameOf } from "../argument/words";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { Pages } from "../controls/Loading";
import { notifyFailure } from "../controls/Notices";
import { useSettled } from "../controls/useSettled";
import { whyNoChildren, whyNotEdit } from "../editing/actions";
import { EditDialog, sendGesture, type DialogProps } from "../editing/EditDialog";
import type { Editor } from "../editing/editor";
import { edit } from "../editing/edits";
import { Part } from "../inspector/Parts";
import { useLens } from "../workbench/place";
import { registerAddress, registersQuery, rowsQuery, type Register } from "./queries";

interface Props {
  element: ElementDetail;
  editor: Editor;
}

export function RowsPart({ element, editor }: Props) {
  const { caseId, view } = useLens();
  const registers = useQuery(registersQuery({ caseId, view })).data ?? [];
  const { id, traces, argues_over } = element;
  if (!traces.length && !argues_over.length && (!registers.length || element.abstract)) return null;
  const reason = whyNotEdit(editor, element);
  const line = (label: string, query: Record<string, string>, undoing: Operation) => (
    <div key={label} className="row compact">
      <Link to={registerAddress(caseId, { ...query, view })}>{label}</Link>
      <Button
        look="quiet"
        aria-label={`Remove: ${label}`}
        reason={reason}
        onClick={() =>
          void sendGesture(editor, edit(`Remove “${label}”`, [element], undoing)).catch(
            notifyFailure,
          )
        }
      >
        <X />
      </Button>
    </div>
  );
  const add = () =>
    void editor.ask((close) => <AddTrace {...{ element, editor, registers }} onClose={close} />);
  return (
    <Part
      title="Registers"
      action={
        <Button look="quiet" aria-label="Trace to a row" reason={reason} onClick={add}>
          <Plus />
        </Button>
      }
    >
      {argues_over.map((register) =>
        line(
          `Argues over all of ${register}`,
          { name: register },
          { type: "ClearArguesOver", element: id, register },
        ),
      )}
      {traces.map(({ register, key }) =>
        line(
          `Row ${key} of ${register}`,
          { name: register, key },
          { type: "RemoveTrace", element: id, register, key },
        ),
      )}
      {!traces.length && !argues_over.length && <p className="muted">Traced to no row.</p>}
    </Part>
  );
}

/** No key is empty. */
const EVERY_ROW = "";

function AddTrace({
  element,
  registers,
  ...dialog
}: Props & DialogProps & { registers: Register[] }) {
  const [register, setRegister] = useState(registers[0]?.name ?? "");
  const [words, setWords] = useState("");
  const [key, setKey] = useState<string>();
  const query = useSettled(words.trim());
  const { caseId, view } = dialog.editor.lens;
  const read = useInfiniteQuery({
    ...rowsQuery(caseId, register, { view, query: query || undefined }),
    placeholderData: keepPreviousData,
  });
  const option = (value: string, label: string, text = "") => (
    <label key={value} className="line">
      <input
        type="radio"
        name="row"
        disabled={read.isPlaceholderData || query !== words.trim()}
        checked={key === value}
        onChange={() => setKey(value)}
      />
      <span className="clipped">
        <b>{label}</b> <bdi>{text}</bdi>
      </span>
    </label>
  );
  const title = `Trace ${nameOf(element)}`;
  const tying: Operation = key
    ? { type: "AddTrace", element: element.id, register, key }
    : { type: "SetArguesOver", element: element.id, register };
  return (
    <EditDialog
      {...dialog}
      title={title}
      action="Trace"
      reason={key === undefined ? "Pick a row first." : null}
      // The row lies in no branch, and a change to it must be heard of.
      edit={() => ({ ...edit(title, [element], tying), within: undefined, touches: null })}
    >
      <div className="side-by-side" onChange={() => setKey(undefined)}>
        <Field label="Register">
          <select value={register} onChange={({ target }) => setRegister(target.value)}>
            {registers.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Search its rows">
          <input type="search" data-autofocus onChange={({ target }) => setWords(target.value)} />
        </Field>
      </div>
      <div className="picker" role="radiogroup" aria-label="Rows">
        {!whyNoChildren(element) &&
          option(EVERY_ROW, "Every row", "It is incomplete while one has no argument.")}
        <Pages read={read} empty="No row holds those words.">
          {(rows) =>
            rows.map((row) =>
              option(
                row.key,
                row.key,
                Object.values(row.cells)
                  .filter((text) => text && text !== row.key)
                  .join(" · ")
                  .slice(0, 200),
              ),
            )
          }
        </Pages>
      </div>
    </EditDialog>
  );
}
