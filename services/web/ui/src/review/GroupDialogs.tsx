/** Deciding what becomes of groups. */
import { useState } from "react";

import { useMe } from "../account/Session";
import { cache } from "../api/cache";
import { api } from "../api/client";
import { CASE, draftQuery, inCase } from "../api/queries";
import type { Group } from "../api/types";
import { counted } from "../argument/words";
import { isActive, useOpenCase } from "../cases/openCase";
import { Field, Tick } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { notify } from "../controls/Notices";
import { continueGroup, isOwn } from "../editing/ownGroup";
import { useDecision } from "./deciding";
import { DecisionDialog } from "./DecisionDialog";
import { dependentsOf } from "./dependencies";
import { GROUP } from "./queries";
import { revise } from "./revising";
import { useTypedReason } from "./typedReason";

interface Props {
  group: Group;
  onClose: () => void;
}

export const quoted = (groups: { title: string }[]) => groups.map(({ title }) => `“${title}”`);

function Description({ group }: { group?: Group }) {
  return (
    <>
      <Field label="Title">
        <input
          name="title"
          dir="auto"
          defaultValue={group?.title}
          maxLength={300}
          required
          data-autofocus
        />
      </Field>
      <Field
        label="Rationale"
        hint="Why the case should change. Once accepted, it and the title go into the audit log, which assessors read."
      >
        <textarea name="rationale" dir="auto" defaultValue={group?.rationale} />
      </Field>
    </>
  );
}

const described = (value: Values) => ({ title: value("title"), rationale: value("rationale") });

export function BeginGroup({ onClose }: { onClose: () => void }) {
  const { kase } = useOpenCase();
  const { username } = useMe();
  const begin = async (value: Values) => {
    const begun = await revise(`begin ${value("title")}`, kase, [], (body) =>
      api.POST(`${CASE}/draft/groups`, {
        params: inCase(kase.id),
        body: { ...body, ...described(value) },
      }),
    );
    continueGroup(kase.id, username, begun.group_id);
  };
  return (
    <FormDialog title="Begin a new group" action="Begin" onSubmit={begin} onClose={onClose}>
      <p className="muted">Your next edits go in it, and can be approved apart from the rest.</p>
      <Description />
    </FormDialog>
  );
}

export function SubmitGroup({ group, onClose, onDone }: Props & { onDone?: () => unknown }) {
  const own = isOwn(group, useMe().username);
  const decision = useDecision(group, ["building"]);
  const submit = async (value: Values) => {
    await decision.send(({ params, body }) =>
      api.POST(`${GROUP}/submit`, { params, body: { ...body, ...(own && described(value)) } }),
    );
    notify("Submitted. It is ready to be approved.");
    onDone?.();
  };
  return (
    <DecisionDialog
      decision={decision}
      title="Submit for approval"
      action="Submit"
      onSubmit={submit}
      onClose={onClose}
    >
      {own ? (
        <Description group={group} />
      ) : (
        <p>
          {group.agent ?? group.author} has not said that “{group.title}” is finished. Submit it as
          it stands?
        </p>
      )}
    </DecisionDialog>
  );
}

export function AskForChanges({ group, onClose }: Props) {
  const decision = useDecision(group, ["ready"]);
  const note = useTypedReason(`changes ${group.id}`);
  const author = group.agent ?? group.author;
  const send = async (value: Values) => {
    await decision.send(({ params, body }) =>
      api.POST(`${GROUP}/request-changes`, { params, body: { ...body, note: value("reason") } }),
    );
    note.forget();
    notify(`Sent back to ${author}.`);
  };
  return (
    <DecisionDialog
      decision={decision}
      title={`Ask for changes to “${group.title}”`}
      action="Send back"
      onSubmit={send}
      onClose={onClose}
    >
      <p>It stays in the draft, and cannot be promoted until it is submitted again.</p>
      <Field label="Note" hint={`What ${author} should change.`}>
        <textarea {...note.field} required data-autofocus />
      </Field>
    </DecisionDialog>
  );
}

export function RejectGroup({ group: first, onClose }: Props) {
  const decision = useDecision(first, ["building", "ready", "needs_attention"]);
  const reason = useTypedReason(`reject ${first.id}`);
  const { group, groups } = decision;
  const dependents = isActive(group) ? dependentsOf(group, groups.filter(isActive)) : [];
  const reject = async (value: Values) => {
    const given = { reason: value("reason"), with_dependents: dependents.length > 0 };
    await decision.send(
      ({ params, body }) => api.POST(`${GROUP}/reject`, { params, body: { ...body, ...given } }),
      dependents,
    );
    reason.forget();
    notify(`Rejected. “${group.title}” is kept under Rejected groups.`);
  };
  return (
    <DecisionDialog
      decision={decision}
      title={`Reject “${group.title}”?`}
      action="Reject"
      danger
      onSubmit={reject}
      onClose={onClose}
    >
      <p>Its changes leave the draft. It is kept, and can be restored.</p>
      <Field label="Reason" hint="Its author sees this, with your name.">
        <textarea {...reason.field} data-autofocus />
      </Field>
      {dependents.length > 0 && (
        <Tick
          // A tick given for some groups does not stand for more.
          key={dependents.map(({ id }) => id).join()}
          label={`Also reject the ${counted(dependents.length, "group")} built on it`}
          required
        >
          {quoted(dependents).join(", ")}
        </Tick>
      )}
    </DecisionDialog>
  );
}

export function DiscardDraft({ onClose }: { onClose: () => void }) {
  const { kase, groups: atFirst } = useOpenCase();
  const [groups, setGroups] = useState(atFirst);
  const reason = useTypedReason("discard");
  const discard = async (value: Values) => {
    const params = inCase(kase.id);
    try {
      await revise(
        "discard",
        kase,
        groups,
        (body) =>
          api.POST(`${CASE}/draft/discard`, { params, body: { ...body, reason: value("reason") } }),
        "all",
      );
    } catch (error) {
      setGroups(cache.getQueryData(draftQuery(kase.id).queryKey)?.groups ?? groups);
      throw error;
    }
    reason.forget();
  };
  return (
    <FormDialog
      title="Discard the whole draft?"
      action="Discard"
      danger
      reason={groups.length ? null : "The draft is empty now."}
      onSubmit={discard}
      onClose={onClose}
    >
      <p>This rejects every group, whoever wrote it. Each can be restored afterwards.</p>
      <Field label="Reason" hint="Their authors see this, with your name.">
        <textarea {...reason.field} data-autofocus />
      </Field>
      <ul className="bullets">
        {groups.map((group) => (
          <li key={group.id}>
            <bdi>{group.title}</bdi>{" "}
            <span className="muted">{counted(group.operation_count, "edit")}</span>
          </li>
        ))}
      </ul>
    </FormDialog>
  );
}
