/** What makes a thread a nonconformity: its severity, assignee, due date and answer. */
import { useQuery } from "@tanstack/react-query";
import { Flag } from "lucide-react";

import { refresh } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { once } from "../api/once";
import { CASE, inCase, membersQuery } from "../api/queries";
import { isActive, useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Field, Options } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { inThread, threadsKey, type Thread } from "./queries";

type Terms = Schemas["Nonconformity"];
const SEVERITIES = { major: "Major", minor: "Minor", observation: "Observation" };
const LOOKS = { major: "problem", minor: "advisory", observation: "" };
const ON_RECORD = "It goes into the audit log, the report and the package. Replies do not.";

export function NonconformityBar({ thread }: { thread: Thread }) {
  const { nonconformity: raised, answer: linked, overdue } = thread;
  if (!raised) return null;
  const title = linked?.title ? <bdi>“{linked.title}”</bdi> : "A group of changes";
  return (
    <div className="stack nonconformity">
      <div className="row compact">
        <span className={`badge ${LOOKS[raised.severity]}`}>
          <Flag /> NC-{raised.number}: {SEVERITIES[raised.severity]}
        </span>
        <span className="muted">
          {raised.assignee ? `Assigned to ${raised.assignee}` : "Not assigned"}
          {raised.due && `, due ${raised.due}`}
        </span>
        {overdue && <span className="badge problem">Overdue</span>}
      </div>
      {linked && (
        <p>
          {title}{" "}
          {linked.state === "accepted" && `answers it, in version ${String(linked.version)}.`}
          {linked.state === "proposed" && "is to answer it, and is not accepted yet."}
          {linked.state === "withdrawn" && "was to answer it, and has been withdrawn."}
        </p>
      )}
    </div>
  );
}

export function AmendButton({ thread }: { thread: Thread }) {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const isAssessor = kase.role === "assessor";
  const may = isAssessor ? thread.by_assessor : thread.nonconformity && !lacking(kase, "author");
  if (!may || kase.archived || thread.state !== "open") return null;
  return (
    <Button onClick={() => void ask((close) => <Amend thread={thread} onClose={close} />)}>
      {!isAssessor
        ? "Link the answer…"
        : thread.nonconformity
          ? "Change…"
          : "Make it a nonconformity…"}
    </Button>
  );
}

function Amend({ thread, onClose }: { thread: Thread; onClose: () => void }) {
  const { kase, groups } = useOpenCase();
  const was = thread.nonconformity ?? undefined;
  const isAssessor = kase.role === "assessor";
  const params = { ...inCase(kase.id), query: { limit: 50, state: "promoted" as const } };
  const promoted = useQuery({
    queryKey: ["answering groups", kase.id],
    queryFn: () => answer(api.GET(`${CASE}/draft/groups`, { params })),
    enabled: !isAssessor,
    gcTime: 0,
  });
  const save = async (value: Values) => {
    const names = isAssessor
      ? (["severity", "due", "assignee"] as const)
      : (["group_id", "assignee"] as const);
    // Only what this person changed, so that another's change meanwhile stays.
    const body = Object.fromEntries(
      names.filter((name) => value(name) !== was?.[name]).map((name) => [name, value(name)]),
    );
    await answer(
      api.PATCH(`${CASE}/comments/{comment_id}/nonconformity`, {
        params: inThread(kase.id, thread.id),
        body,
      }),
    );
    await refresh({ queryKey: threadsKey(kase.id) });
  };
  const members = useQuery(membersQuery(kase.id));
  const isRead = members.data && (isAssessor || promoted.data);
  return (
    <FormDialog
      title={was ? `NC-${was.number}` : "Make it a nonconformity"}
      action="Save"
      reason={isRead ? null : "Loading…"}
      onSubmit={save}
      onClose={onClose}
    >
      <p className="prose quoted" dir="auto">
        {thread.text}
      </p>
      {!was && <p>{ON_RECORD}</p>}
      {!isAssessor && (
        <Loaded read={promoted}>
          {({ items }) => {
            const titles = Object.fromEntries(
              [...groups.filter(isActive), ...items].map(({ id, title }) => [id, title]),
            );
            if (was?.group_id) titles[was.group_id] ??= thread.answer?.title ?? "";
            return (
              <Field
                label="The group that answers it"
                hint="Assessors see its title once it is accepted."
              >
                <select name="group_id" defaultValue={was?.group_id}>
                  <Options labels={{ "": "None yet", ...titles }} />
                </select>
              </Field>
            );
          }}
        </Loaded>
      )}
      <TermFields was={was} isAssessor={isAssessor} />
    </FormDialog>
  );
}

function TermFields({ was, isAssessor }: { was?: Terms; isAssessor: boolean }) {
  const members = useQuery(membersQuery(useOpenCase().kase.id));
  return (
    <div className="side-by-side">
      {isAssessor && (
        <Field label="Severity">
          <select name="severity" defaultValue={was?.severity ?? ""} required>
            <Options labels={{ "": "Choose…", ...SEVERITIES }} />
          </select>
        </Field>
      )}
      <Loaded read={members}>
        {(all) => {
          const team = all
            .filter(({ role, disabled }) => role !== "assessor" && !disabled)
            .map((each) => each.username);
          const names = [...team, ...(was?.assignee ? [was.assignee] : [])];
          return (
            <Field label="Assignee">
              <select name="assignee" defaultValue={was?.assignee}>
                <Options
                  labels={{
                    "": "Nobody yet",
                    ...Object.fromEntries(names.map((name) => [name, name])),
                  }}
                />
              </select>
            </Field>
          );
        }}
      </Loaded>
      {isAssessor && (
        <Field label="Due">
          <input type="date" name="due" defaultValue={was?.due} max="9999-12-31" />
        </Field>
      )}
    </div>
  );
}

interface RaiseProps {
  subject: { id: string; name: string; text: string; description: string };
  onClose: () => void;
}

export function RaiseNonconformity({
  subject: { id, name, text, description },
  onClose,
}: RaiseProps) {
  const { kase } = useOpenCase();
  const raise = async (value: Values) => {
    const nonconformity = {
      severity: value("severity") as Terms["severity"],
      assignee: value("assignee"),
      due: value("due"),
    };
    const body = {
      subject_id: id,
      text: value("text"),
      seen: { text, description },
      nonconformity,
    };
    await once(
      [kase.id, body],
      (idempotency_key) => () =>
        answer(
          api.POST(`${CASE}/comments`, {
            params: inCase(kase.id),
            body: { ...body, idempotency_key },
          }),
        ),
    );
    await refresh({ queryKey: threadsKey(kase.id) });
  };
  return (
    <FormDialog
      title={`Nonconformity on ${name || id}`}
      action="Raise it"
      onSubmit={raise}
      onClose={onClose}
    >
      <Field label="Finding" hint={ON_RECORD}>
        <textarea name="text" dir="auto" required data-autofocus />
      </Field>
      <TermFields isAssessor />
    </FormDialog>
  );
}
