import { useState } from "react";

import type { ElementDetail, LinkKind } from "../api/types";
import { LINK_KINDS, nameOf } from "../argument/words";
import { Choice, Field, Options, Tick } from "../controls/Field";
import { TargetedDialog, type DialogProps } from "./EditDialog";
import { edit, isLive, linking, mayChallenge, moving, naturalKind, NO_CHALLENGER } from "./edits";
import { ElementPicker, type Picked } from "./ElementPicker";

const KINDS = Object.entries(LINK_KINDS).map(([value, label]) => ({
  value: value as LinkKind,
  label,
}));

export function LinkTo({ parent, ...dialog }: DialogProps & { parent: ElementDetail }) {
  const [child, setChild] = useState<Picked>();
  const [chosenKind, setKind] = useState<LinkKind>();
  const kind = chosenKind ?? naturalKind(child?.role ?? "goal");
  const away = child && child.module !== parent.module && kind === naturalKind(child.role);
  const unfit = child && !mayChallenge(child.role);
  const kinds = KINDS.map((each) => ({
    ...each,
    reason: unfit && each.value === "challenged_by" ? NO_CHALLENGER : null,
  }));
  const link = (to: Picked, cite: boolean) =>
    cite
      ? edit(`Cite ${nameOf(to)} under ${nameOf(parent)}`, [parent, to], {
          type: "CreateCitation",
          ref: "$new",
          cites: to.id,
          parent: parent.id,
        })
      : linking(parent, kind, to);
  return (
    <TargetedDialog
      {...dialog}
      title={`Link ${nameOf(parent)} to an existing element`}
      action="Link"
      reason={child ? null : "Pick an element first."}
      onSubmit={async (value) => child && dialog.editor.send(link(child, value("cite") !== ""))}
    >
      <ElementPicker
        label="Element"
        lens={dialog.editor.lens}
        offer={({ id, role }) =>
          id !== parent.id && (kind !== "challenged_by" || mayChallenge(role))
        }
        picked={child}
        onPick={setChild}
      />
      <Choice legend={`${nameOf(parent)} is`} options={kinds} value={kind} onChange={setKind} />
      {away && (
        <Tick name="cite" label="Cite it as an away element" defaultChecked>
          It is in another module, so a stand-in for it is added to this one.
        </Tick>
      )}
    </TargetedDialog>
  );
}

export function Move({ element, ...dialog }: DialogProps & { element: ElementDetail }) {
  const [parent, setParent] = useState<Picked>();
  const parents = element.parents.filter(isLive);
  return (
    <TargetedDialog
      {...dialog}
      title={`Move ${nameOf(element)}`}
      action="Move"
      reason={parent ? null : "Pick the new parent first."}
      onSubmit={async (value) =>
        parent && dialog.editor.send(moving(element, parent, value("from") || parents[0]?.id))
      }
    >
      {parents.length > 1 && (
        <Field label="Take it from" hint="It stays under its other parents.">
          <select name="from">
            <Options labels={Object.fromEntries(parents.map((p) => [p.id, p.name || p.text]))} />
          </select>
        </Field>
      )}
      <ElementPicker
        label="New parent"
        lens={dialog.editor.lens}
        offer={({ id, role }) =>
          id !== element.id &&
          !parents.some((each) => each.id === id) &&
          ["goal", "strategy", "other"].includes(role)
        }
        picked={parent}
        onPick={setParent}
      />
    </TargetedDialog>
  );
}
