/** What a person is asked when an edit cannot simply be made. */
import { useQuery } from "@tanstack/react-query";

import { refusedWith, type Schemas } from "../api/client";
import { readElement, readLink } from "../api/queries";
import type { Approval, Finding, LiftedDoubt, StatusChange } from "../api/types";
import { FindingList } from "../argument/FindingList";
import { isLinkId } from "../argument/naming";
import { Contributions } from "../argument/Contributions";
import { WordDiff } from "../argument/WordDiff";
import { listed } from "../argument/words";
import { Button } from "../controls/Button";
import { Field, Tick } from "../controls/Field";
import { FormDialog } from "../controls/Form";
import { kept } from "../controls/kept";
import { Loaded } from "../controls/Loading";
import { APPROVALS } from "../review/approvals";
import { operationInWords } from "../review/operations";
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
  to: Destination;
  subject: string;
  base: string;
  mine: string;
  theirs: string | null;
  onChoose: (choice: { text: string } | "theirs") => Promise<void>;
  onClose: () => void;
}

export function BothTexts({ to, subject, base, mine, theirs, onChoose, onClose }: BothTextsProps) {
  // It is here again when the same two texts meet again, as after a reload or a failure.
  const merged = kept<string>(JSON.stringify(["merge", to.caseId, to.username, mine, theirs]));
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
          <textarea
            name="text"
            dir="auto"
            defaultValue={merged.get() ?? mine}
            onChange={({ target }) => merged.set(target.value)}
            data-autofocus
          />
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
  const subjects = [
    ...(edit.link ? [[edit.link, "The link"] as const] : []),
    ...changed.slice(0, 5),
  ];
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
        has not been saved.
      </p>
      <dl className="facts">
        {subjects.map(([id, name]) => (
          <Latest key={id} to={to} id={id} name={name} since={events[0]?.revision ?? 0} />
        ))}
        {edit.operations
          .slice(0, 5)
          .map(operationInWords)
          .map(({ verb, facts }, index) => (
            <div key={index}>
              <dt>Yours</dt>
              <dd className="prose" dir="auto">
                {[
                  verb,
                  ...facts
                    .filter(([label]) => !["Parent", "From parent"].includes(label))
                    .map(([label, value]) => `${label}: ${value}`),
                ].join("\n")}
              </dd>
            </div>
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
  const lens = { caseId: to.caseId, view: to.target };
  const now = useQuery({
    queryKey: ["overtaken", lens, id, since],
    queryFn: async () => {
      const found = await (isLinkId(id) ? readLink(lens, id) : readElement(lens, id));
      return { ...found, theirs: found.provenance.filter(({ revision }) => revision >= since) };
    },
    gcTime: 0,
  });
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        {refusedWith(now.error, "not-found") ? (
          "Removed."
        ) : (
          <Loaded read={now}>
            {(found) =>
              found.theirs.length ? (
                <Contributions entries={found.theirs} />
              ) : (
                <p className="prose" dir="auto">
                  {"text" in found ? found.text : found.reason}
                </p>
              )
            }
          </Loaded>
        )}
      </dd>
    </div>
  );
}
