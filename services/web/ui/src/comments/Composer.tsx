import { useRef, type ReactNode } from "react";
import { flushSync } from "react-dom";

import { refresh } from "../api/cache";
import { answer, api } from "../api/client";
import { CASE, inCase } from "../api/queries";
import { useOpenCase } from "../cases/openCase";
import { ARCHIVED, lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Options } from "../controls/Field";
import { Form } from "../controls/Form";
import { Segmented } from "../controls/Segmented";
import { MentionChoices } from "./Mentions";
import { inThread, threadsKey, type Thread } from "./queries";
import { useUnsent, type Subject, type Unsent } from "./unsent";

const AUDIENCES = { team: "Team only, not assessors", everyone: "Assessors too" };
// Neither is chosen beforehand: one tells an outsider, and the other leaves them unanswered.
const TO_AN_ASSESSOR = [
  { value: "everyone", label: "Answer the assessor" },
  { value: "team", label: "Note to the team" },
];

type Props = ({ subject: Subject; thread?: never } | { thread: Thread; subject?: never }) & {
  /** Further buttons, beside the one that opens the form. */
  children?: ReactNode;
};

/** Starts a thread on a subject, or replies in a thread. */
export function Composer({ subject, thread, children }: Props) {
  const { kase } = useOpenCase();
  const { unsent, keep, forget } = useUnsent();
  const frame = useRef<HTMLDivElement>(null);
  const { id } = thread ?? subject;
  const comment = unsent.get(id);
  const teamOnly = thread ? thread.audience === "team" : subject.teamOnly;
  const isTeam = !lacking(kase, "viewer");
  const mustChoose = isTeam && thread?.by_assessor;
  const begunOn = comment?.subject?.read;
  const hasMoved = begunOn && subject?.read && begunOn.seen?.text !== subject.read.seen?.text;
  const action = thread ? "Reply" : "Comment";

  // Opening and closing each take away the control that had the focus.
  const swap = (change: () => void) => {
    const focused = frame.current?.contains(document.activeElement);
    flushSync(change);
    if (!focused) return;
    frame.current?.querySelector<HTMLElement>("textarea, button")?.focus();
    frame.current?.scrollIntoView({ block: "nearest" });
  };
  const send = async (sent: Unsent) => {
    const audience = teamOnly ? "team" : sent.audience;
    const body = { text: sent.text, audience, idempotency_key: sent.key };
    await (thread
      ? answer(
          api.POST(`${CASE}/comments/{comment_id}/replies`, {
            params: inThread(kase.id, id),
            body,
          }),
        )
      : answer(
          api.POST(`${CASE}/comments`, {
            params: inCase(kase.id),
            body: { ...body, ...sent.subject?.read, subject_id: id },
          }),
        ));
    await refresh({ queryKey: threadsKey(kase.id) });
    swap(() => forget(id, sent));
  };

  return (
    <div ref={frame}>
      {comment ? (
        <Form
          className="composer field"
          action={action}
          reason={
            !comment.text.trim()
              ? "Write something first."
              : mustChoose && !comment.audience
                ? "Choose who it is for."
                : null
          }
          onSubmit={() => send(comment)}
          onCancel={() => swap(() => forget(id, comment))}
        >
          {hasMoved && (
            <figure className="quoted">
              <figcaption>You began this comment on another wording:</figcaption>
              <p className="prose" dir="auto">
                {begunOn.seen?.text}
              </p>
              <Button look="quiet" onClick={() => keep(id, { ...comment, subject })}>
                Comment on the present wording instead
              </Button>
            </figure>
          )}
          <textarea
            aria-label={thread ? "Your reply" : "Your comment"}
            dir="auto"
            value={comment.text}
            onChange={({ target }) => keep(id, { ...comment, text: target.value })}
          />
          <MentionChoices
            text={comment.text}
            forAssessors={!isTeam || comment.audience === "everyone"}
            onChange={(text) => swap(() => keep(id, { ...comment, text }))}
          />
          {teamOnly && <small>Assessors do not see this.</small>}
          {mustChoose && (
            <Segmented
              label="Who it is for"
              options={TO_AN_ASSESSOR}
              value={comment.audience ?? ""}
              onChange={(to) => keep(id, { ...comment, audience: to as Unsent["audience"] })}
            />
          )}
          {!teamOnly && isTeam && !mustChoose && (
            <select
              aria-label="Who sees it"
              value={comment.audience ?? "team"}
              onChange={({ target }) =>
                keep(id, { ...comment, audience: target.value as Unsent["audience"] })
              }
            >
              <Options labels={AUDIENCES} />
            </select>
          )}
        </Form>
      ) : (
        <div className="row compact">
          <Button
            reason={kase.archived ? ARCHIVED : null}
            onClick={() => swap(() => keep(id, { text: "", audience: null, subject }))}
          >
            {thread ? "Reply" : "Add a comment"}
          </Button>
          {children}
        </div>
      )}
    </div>
  );
}
