/** What a person is asked when an edit cannot simply be made. */
import { useQuery } from "@tanstack/react-query";

import type { Schemas } from "../api/client";
import { elementQuery } from "../api/queries";
import type { Approval, Finding, LiftedDoubt, StatusChange } from "../api/types";
import { FindingList } from "../argument/FindingList";
import { WordDiff } from "../argument/WordDiff";
import { listed } from "../argument/words";
import { Button } from "../controls/Button";
import { Field, Tick } from "../controls/Field";
import { FormDialog } from "../controls/Form";
import { APPROVALS } from "../review/approvals";
import { isOfTopClaim, LiftedDoubts, StatusChanges } from "../status/Effects";
import type { Destination, Structural } from "./types";

interface ConsequencesProps {
  /** The approvals that the edit still needs. */
  wanted: Approval[];
  problems: Finding[];
  doubts: LiftedDoubt[];
  changes: StatusChange[];
  onAccept: () => Promise<void>;
  onClose: () => void;
}

export function Consequences({ wanted, problems, doubts, changes, ...dialog }: ConsequencesProps) {
  const effects = [doubts.length && "lifts doubts", problems.length && "brings new problems"];
  const tops = changes.filter(isOfTopClaim);
  return (
    <FormDialog
      title={`This edit ${effects.filter(Boolean).join(" and ")}`}
      action="Accept the edit"
      danger
      onSubmit={dialog.onAccept}
      onClose={dialog.onClose}
    >
      {tops.length > 0 && <StatusChanges changes={tops} brief />}
      <LiftedDoubts doubts={doubts} />
      <FindingList findings={problems} />
      {problems.length > 0 && (
        <p className="muted">
          To build something in several steps, edit the working draft instead.
        </p>
      )}
      {wanted.map((approval) => (
        <Tick key={approval} label={APPROVALS[approval].label} required data-autofocus>
          {APPROVALS[approval].hint}
        </Tick>
      ))}
    </FormDialog>
  );
}

interface BothTextsProps {
  subject: string;
  base: string;
  mine: string;
  theirs: string | null;
  onChoose: (choice: { text: string } | "theirs") => Promise<void>;
  onClose: () => void;
}

export function BothTexts({ subject, base, mine, theirs, onChoose, onClose }: BothTextsProps) {
  const giveUp = () => void onChoose("theirs").then(onClose);
  return (
    <FormDialog
      title={`Someone else ${theirs === null ? "removed" : "changed"} ${subject}`}
      action="Use my text"
      wide
      reason={theirs === null ? "There is nothing left to reword." : null}
      onSubmit={(value) => onChoose({ text: value("text") })}
      onClose={onClose}
    >
      <p className="muted">It happened while you were typing. Yours has not been saved.</p>
      <div className="side-by-side">
        <section className="field" aria-label="Their text">
          <h3>Their text</h3>
          <p className="prose quoted" dir="auto">
            {theirs ?? "Removed."}
          </p>
        </section>
        <Field label="Your text">
          <textarea name="text" dir="auto" defaultValue={mine} data-autofocus />
        </Field>
      </div>
      {theirs !== null && (
        <div className="field">
          <h3>What they changed</h3>
          <WordDiff before={base} after={theirs} />
        </div>
      )}
      <div>
        <Button onClick={giveUp}>Drop my text</Button>
      </div>
    </FormDialog>
  );
}

interface OvertakenProps {
  to: Destination;
  edit: Structural;
  events: Schemas["DraftEvent"][];
  onSend: () => Promise<void>;
  onClose: () => void;
}

export function Overtaken({ to, edit, events, onSend, onClose }: OvertakenProps) {
  const people = [...new Set(events.map((event) => event.agent ?? event.actor))];
  const changed = Object.entries(edit.touches ?? {}).filter(([id]) =>
    events.some((event) => event.elements.includes(id)),
  );
  const what = changed.length ? listed(changed.map(([, name]) => name)) : "the case";
  return (
    <FormDialog
      title="The case changed under your edit"
      action="Send it anyway"
      onSubmit={onSend}
      onClose={onClose}
    >
      <p>
        {listed(people)} changed {what}
        {changed.length > 0 && ", or the links there,"} since you began. Your edit, “{edit.title}”,
        has not been sent.
      </p>
      <dl className="facts">
        {changed.slice(0, 5).map(([id, name]) => (
          <Latest key={id} to={to} id={id} name={name} since={events[0]?.revision ?? 0} />
        ))}
      </dl>
    </FormDialog>
  );
}

function Latest({
  to,
  id,
  name,
  since,
}: {
  to: Destination;
  id: string;
  name: string;
  since: number;
}) {
  const now = useQuery({
    ...elementQuery({ caseId: to.caseId, view: to.target }, id),
    staleTime: 0,
  });
  const reworded = now.data?.provenance.find((c) => c.revision >= since && c.action === "reworded");
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        {now.error
          ? "Removed."
          : now.data && (
              <WordDiff before={reworded?.before ?? now.data.text} after={now.data.text} />
            )}
      </dd>
    </div>
  );
}
