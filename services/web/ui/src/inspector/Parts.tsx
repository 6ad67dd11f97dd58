/** The sections that elements and links have alike. */
import { Link2, X } from "lucide-react";
import type { ReactNode } from "react";

import type { Schemas } from "../api/client";
import type { ElementDetail, LinkDetail } from "../api/types";
import { Author, MarkBadge } from "../argument/Badges";
import { Differences } from "../argument/Differences";
import { ElementLine } from "../argument/ElementLine";
import { CanvasLink } from "../argument/ElementLink";
import { FindingList } from "../argument/FindingList";
import { isLinkId } from "../argument/naming";
import { CHALLENGE_STATES, counted, MARKS } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { notifyFailure } from "../controls/Notices";
import { whyNotEdit, type Action } from "../editing/actions";
import { settle } from "../editing/Challenges";
import { AddClaimPointButton, ClaimPoints } from "../editing/ClaimPoints";
import type { Editor } from "../editing/editor";
import { isLive } from "../editing/edits";
import { StatusBadge } from "../status/StatusBadge";
import { isArgued } from "../status/words";
import { useGo } from "../workbench/place";

type Subject = ElementDetail | LinkDetail;

export function Part({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="part" aria-label={title}>
      <header>
        <h3>{title}</h3>
        {action}
      </header>
      {children}
    </section>
  );
}

export function Head({
  subject,
  kind,
  title,
}: {
  subject: Subject;
  kind: ReactNode;
  title: ReactNode;
}) {
  const go = useGo();
  return (
    <header className="inspector-head">
      <div className="row compact">
        <span className="kind">{kind}</span>
        <MarkBadge mark={subject.change} />
        <span className="tools">
          <Button
            look="quiet"
            aria-label="Clear the selection"
            onClick={() => go({ selection: null })}
          >
            <X />
          </Button>
        </span>
      </div>
      <div className="titled">
        <h2>{title}</h2>
        {subject.change !== "removed" && (
          <StatusBadge
            status={subject.status}
            argued={"role" in subject && isArgued(subject.role)}
          />
        )}
      </div>
    </header>
  );
}

export function Actions({ actions }: { actions: Action[] }) {
  return (
    <div className="actions" role="group" aria-label="Edit">
      {actions.map(({ label, icon: Icon, shortcut, reason, run }) => (
        <Button
          key={shortcut}
          look="quiet"
          title={`${label} (${shortcut.replace(/\b.$/, (key) => key.toUpperCase())})`}
          aria-keyshortcuts={shortcut.replace("Ctrl", "Control")}
          reason={reason}
          onClick={run}
        >
          <Icon /> {label}
        </Button>
      ))}
    </div>
  );
}

export function InDraft({ subject }: { subject: Subject }) {
  const groups = useOpenCase().groups.filter((group) => subject.groups.includes(group.id));
  if (!subject.change) return null;
  return (
    <Part title={`${MARKS[subject.change]} in the draft`}>
      {subject.change === "changed" &&
        (subject.accepted ? (
          <Differences before={subject.accepted} after={subject} />
        ) : (
          <p>Its place among its siblings has changed.</p>
        ))}
      {groups.map((group) => (
        <p key={group.id}>
          <b>{group.title}</b>
          <br />
          <span className="muted">
            <Author of={group} />
          </span>
        </p>
      ))}
    </Part>
  );
}

export function Findings({ subject }: { subject: Subject }) {
  if (!subject.findings.length) return null;
  return (
    <Part title="Findings">
      <FindingList findings={subject.findings} about={subject.id} linked markNew waivable />
    </Part>
  );
}

interface NeighboursProps {
  title: string;
  neighbours: Schemas["Neighbour"][];
  /** How many more there are than the server lists. */
  unlisted?: number;
  /** Offered on each challenge. */
  settling?: { reason: string | null; run: (other: string) => void };
}

export function Neighbours({ title, neighbours, unlisted = 0, settling }: NeighboursProps) {
  if (!neighbours.length) return null;
  return (
    <Part title={title}>
      <ul>
        {neighbours.map((each) => (
          <li key={each.link} className="neighbour">
            <div>
              <End end={each} />
              {isLive(each) && <LinkNote neighbour={each} />}
              {each.state && isLive(each) && settling && (
                <Button
                  className="button link-note"
                  reason={settling.reason}
                  onClick={() => settling.run(each.id)}
                >
                  Settle…
                </Button>
              )}
            </div>
            <CanvasLink to={{ id: each.link, kind: "link" }} className="button quiet">
              <Link2 />
              <span className="unseen">The link with {each.name || each.text}</span>
            </CanvasLink>
          </li>
        ))}
      </ul>
      {unlisted > 0 && <p className="muted">And {counted(unlisted, "other")}, on the canvas.</p>}
    </Part>
  );
}

export function ClaimPointsPart(props: { subject: Subject; editor: Editor }) {
  return (
    <Part title="Assurance claim points" action={<AddClaimPointButton {...props} />}>
      <ClaimPoints {...props} />
    </Part>
  );
}

/** For the challenges to a record, or else for those that an element makes. */
export function settlingOf(editor: Editor, subject: Subject, side: "parent" | "child") {
  return {
    reason: whyNotEdit(editor, subject),
    run: (other: string) => {
      const [parent, child] = side === "parent" ? [subject.id, other] : [other, subject.id];
      settle(editor, parent, child).catch(notifyFailure);
    },
  };
}

/** A sound element may hang by a link that is not, and its own status does not say so. */
function LinkNote({ neighbour: { state, link_status } }: { neighbour: Schemas["Neighbour"] }) {
  const wanting = link_status !== "supported";
  if (!state && !wanting) return null;
  return (
    <p className="link-note">
      {state && `${CHALLENGE_STATES[state]} challenge. `}
      {wanting && (
        <>
          The link is <StatusBadge status={link_status} />
        </>
      )}
    </p>
  );
}

/** One end of a link, which for a challenge may be a link itself. */
export function End({ end }: { end: Schemas["Brief"] }) {
  const kind = end.role === "other" && isLinkId(end.id) ? "link" : "element";
  return (
    <CanvasLink to={{ id: end.id, kind }} className="line">
      <ElementLine element={end} />
    </CanvasLink>
  );
}
