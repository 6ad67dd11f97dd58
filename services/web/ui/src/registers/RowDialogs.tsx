/** Edits that start from a register. They always go to the working draft. */
import { useState } from "react";

import { useMe } from "../account/Session";
import { refreshCase } from "../api/cache";
import type { Operation } from "../api/types";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Field } from "../controls/Field";
import { FormDialog } from "../controls/Form";
import { useAsk } from "../controls/Prompts";
import { ElementPicker, type Picked } from "../editing/ElementPicker";
import { sendSince } from "../editing/staleness";

/** `revision` is that of the rows on screen. */
export function useRowEdits(revision: number) {
  const { kase } = useOpenCase();
  const to = {
    caseId: kase.id,
    target: "working",
    username: useMe().username,
    ask: useAsk(),
  } as const;
  return async (title: string, ...operations: Operation[]) => {
    const sent = await sendSince(to, { title, operations, touches: null }, revision);
    await refreshCase(kase.id);
    return sent !== null;
  };
}

interface Props {
  register: string;
  send: ReturnType<typeof useRowEdits>;
  onClose: () => void;
}

const STAGED = (
  <p className="destination working">This is staged in the working draft, for review.</p>
);

export function Exclude({ register, keys, send, onClose }: Props & { keys: string[] }) {
  const title = `Exclude ${keys.length > 1 ? counted(keys.length, "row") : keys.join()}`;
  const excluding = (reason: string) =>
    keys.map((key) => ({ type: "ExcludeRow", register, key, reason }) as const);
  return (
    <FormDialog
      title={title}
      action="Exclude"
      onSubmit={(value) => send(title, ...excluding(value("reason")))}
      onClose={onClose}
    >
      <Field
        label="Why it needs no argument"
        hint="An approver must accept this, and assessors will read it. It ends when the row changes."
      >
        <textarea name="reason" required data-autofocus />
      </Field>
      {STAGED}
    </FormDialog>
  );
}

/** With no `row`, the element is to argue over all of them. */
export function Tie({ register, row, send, onClose }: Props & { row?: string }) {
  const { kase } = useOpenCase();
  const [picked, setPicked] = useState<Picked>();
  const title = row ? `Trace ${row}` : `Require all of ${register}`;
  const tying = (element: string): Operation =>
    row
      ? { type: "AddTrace", element, register, key: row }
      : { type: "SetArguesOver", element, register };
  return (
    <FormDialog
      title={title}
      action={row ? "Trace" : "Require"}
      reason={picked ? null : "Pick an element first."}
      onSubmit={async () => picked && send(title, tying(picked.id))}
      onClose={onClose}
    >
      <ElementPicker
        label={row ? "The element that argues it" : "The claim that argues over every row"}
        lens={{ caseId: kase.id, view: "working" }}
        offer={({ role, abstract }) =>
          !abstract && (!!row || role === "goal" || role === "strategy")
        }
        picked={picked}
        onPick={setPicked}
      />
      {STAGED}
    </FormDialog>
  );
}

export function RemoveRegister({ register, send, onClose }: Props) {
  const title = `Remove ${register}`;
  return (
    <FormDialog
      title={`${title}?`}
      action="Remove"
      danger
      onSubmit={() => send(title, { type: "RemoveRegister", register })}
      onClose={onClose}
    >
      <p>All its rows go. What is traced to them stays, and becomes suspect.</p>
      {STAGED}
    </FormDialog>
  );
}
