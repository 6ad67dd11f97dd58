/** Deciding what becomes of groups. */
import { useQuery } from "@tanstack/react-query";

import { useMe } from "../account/Session";
import { api } from "../api/client";
import { CASE, inCase } from "../api/queries";
import type { Group } from "../api/types";
import { counted } from "../argument/words";
import { isActive, useOpenCase } from "../cases/openCase";
import { Failure } from "../controls/Failure";
import { Field, Tick } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { notify } from "../controls/Notices";
import { isOwn } from "../editing/sending";
import { dependentsOf } from "./dependencies";
import { readGroups } from "./queries";
import { inGroup, revise } from "./revising";

interface Props {
  group: Group;
  onClose: () => void;
}

export const quoted = (groups: Group[]) => groups.map((group) => `“${group.title}”`);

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
      <Field label="Rationale" hint="Why the case should change. It is kept in the audit log.">
        <textarea name="rationale" dir="auto" defaultValue={group?.rationale} />
      </Field>
    </>
  );
}

const described = (value: Values) => ({ title: value("title"), rationale: value("rationale") });

export function BeginGroup({ onClose }: { onClose: () => void }) {
  const { kase } = useOpenCase();
  const begin = (value: Values) =>
    revise(kase, [], (body) =>
      api.POST(`${CASE}/draft/groups`, {
        params: inCase(kase.id),
        body: { ...body, ...described(value) },
      }),
    );
  return (
    <FormDialog title="Begin a new group" action="Begin" onSubmit={begin} onClose={onClose}>
      <p className="muted">Your next edits go in it, and can be approved apart from the rest.</p>
      <Description />
    </FormDialog>
  );
}

export function SubmitGroup({ group, onClose }: Props) {
  const { kase } = useOpenCase();
  const own = isOwn(group, useMe().username);
  const submit = async (value: Values) => {
    await revise(kase, [group], (body) =>
      api.POST(`${CASE}/draft/groups/{group_id}/submit`, {
        params: inGroup(kase, group),
        body: { ...body, ...(own && described(value)) },
      }),
    );
    notify("Submitted. It is ready to be approved.");
  };
  return (
    <FormDialog title="Submit for approval" action="Submit" onSubmit={submit} onClose={onClose}>
      {own ? (
        <Description group={group} />
      ) : (
        <p>
          {group.agent ?? group.author} has not said that “{group.title}” is finished. Submit it as
          it stands?
        </p>
      )}
    </FormDialog>
  );
}

export function RejectGroup({ group, groups, onClose }: Props & { groups: Group[] }) {
  const { kase } = useOpenCase();
  const dependents = isActive(group) ? dependentsOf(group, groups.filter(isActive)) : [];
  const reject = (value: Values) =>
    revise(
      kase,
      // Or a dependent that nobody here has seen would go too.
      dependents.length ? groups : [group],
      (body) =>
        api.POST(`${CASE}/draft/groups/{group_id}/reject`, {
          params: inGroup(kase, group),
          body: { ...body, reason: value("reason"), with_dependents: dependents.length > 0 },
        }),
      dependents.length ? "all" : undefined,
    );
  return (
    <FormDialog
      title={`Reject “${group.title}”?`}
      action="Reject"
      danger
      onSubmit={reject}
      onClose={onClose}
    >
      <p>Its changes leave the draft. It is kept, and can be restored.</p>
      <Field label="Reason" hint="Its author sees this.">
        <textarea name="reason" dir="auto" data-autofocus />
      </Field>
      {dependents.length > 0 && (
        <Tick label={`Also reject the ${counted(dependents.length, "group")} built on it`} required>
          {quoted(dependents).join(", ")}
        </Tick>
      )}
    </FormDialog>
  );
}

export function RestoreGroup({ group, onClose }: Props) {
  const { kase } = useOpenCase();
  const {
    data: needed,
    error,
    isPending,
  } = useQuery({
    queryKey: ["restored with", kase.id, group.id],
    queryFn: () => readGroups(kase.id, { restored_with: group.id, limit: 100 }),
    gcTime: 0,
  });
  const restore = (value: Values) =>
    revise(kase, [group], (body) =>
      api.POST(`${CASE}/draft/groups/{group_id}/restore`, {
        params: inGroup(kase, group),
        body: { ...body, with_dependencies: value("needed") !== "" },
      }),
    );
  return (
    <FormDialog
      title={`Restore “${group.title}”?`}
      action="Restore"
      reason={isPending ? "Looking for the groups that it needs…" : null}
      onSubmit={restore}
      onClose={onClose}
    >
      <p>It is staged again, provided that what it was written against still holds.</p>
      <Failure error={error} />
      {needed && needed.total > 0 && (
        <Tick
          name="needed"
          label={`Also restore the ${counted(needed.total, "group")} it needs`}
          defaultChecked
        >
          {quoted(needed.items.toReversed()).join(", ")}
          {needed.next_cursor && ", and earlier ones"}
        </Tick>
      )}
    </FormDialog>
  );
}

export function DiscardDraft({ groups, onClose }: { groups: Group[]; onClose: () => void }) {
  const { kase } = useOpenCase();
  const discard = () =>
    revise(
      kase,
      groups,
      (body) => api.POST(`${CASE}/draft/discard`, { params: inCase(kase.id), body }),
      "all",
    );
  return (
    <FormDialog
      title="Discard the whole draft?"
      action="Discard"
      danger
      onSubmit={discard}
      onClose={onClose}
    >
      <p>This rejects every group, whoever wrote it. Each can be restored afterwards.</p>
      <ul className="bullets">
        {groups.map((group) => (
          <li key={group.id}>{group.title}</li>
        ))}
      </ul>
    </FormDialog>
  );
}
