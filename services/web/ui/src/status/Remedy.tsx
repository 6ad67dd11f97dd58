/** The step that mends a cause, offered on the element or link that it is about. */
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { ElementDetail, LinkDetail } from "../api/types";
import { CanvasLink } from "../argument/ElementLink";
import { Button } from "../controls/Button";
import { notifyFailure } from "../controls/Notices";
import { markDefeated, markUndeveloped, whyNotEdit } from "../editing/actions";
import { AddElement } from "../editing/AddElement";
import { settle } from "../editing/Challenges";
import type { DialogProps } from "../editing/EditDialog";
import type { Editor } from "../editing/editor";
import { isLive } from "../editing/edits";
import { RecordEvidence } from "../editing/RecordEvidence";
import { ClearButton } from "../impact/Clear";
import { useSuspects } from "../impact/suspects";
import { registerAddress } from "../registers/queries";
import type { Cause } from "./words";

interface Props {
  cause: Cause;
  subject: ElementDetail | LinkDetail;
  editor: Editor;
}

export function Remedy(props: Props) {
  const { cause, subject, editor } = props;
  const step = stepFor(props);
  if (cause.cause === "suspect") return <Clearing id={subject.id} />;
  if (cause.cause === "rows-uncovered" && "argues_over" in subject) {
    return subject.argues_over.map((name) => (
      <Link key={name} to={registerAddress(editor.lens.caseId, { name, coverage: "uncovered" })}>
        Show the gaps in {name}
      </Link>
    ));
  }
  if (!step && !cause.challenger) return null;
  return (
    <div className="row compact">
      {step && (
        <Button
          reason={whyNotEdit(editor, subject)}
          onClick={() => void step.run().catch(notifyFailure)}
        >
          {step.label}
        </Button>
      )}
      {cause.challenger && (
        <CanvasLink to={{ id: cause.challenger, kind: "element" }}>Show the challenger</CanvasLink>
      )}
    </div>
  );
}

function stepFor({ cause: { cause, challenger }, subject, editor }: Props) {
  const step = (label: string, run: () => Promise<unknown>) => ({ label, run });
  const open = (dialog: (props: DialogProps) => ReactNode) => () =>
    editor.ask((onClose) => dialog({ editor, onClose }));

  if (cause === "marked-defeated") {
    return step("Clear the mark", () => markDefeated(editor, subject, false));
  }
  // One that is open again is settled already. What is wanting is a rebuttal that stands.
  if (challenger && cause !== "challenge-reopened") {
    return step("Settle the challenge…", () => settle(editor, subject.id, challenger));
  }
  if ("ends" in subject) return null;
  if (["evidence-expired", "result-failed", "result-unknown"].includes(cause)) {
    return step(
      "Record new evidence…",
      open((p) => <RecordEvidence {...p} element={subject} />),
    );
  }
  const supported = subject.children.some((each) => each.kind === "supported_by" && isLive(each));
  if (cause === "undeveloped" && supported) {
    return step("Mark it developed", () => markUndeveloped(editor, subject, false));
  }
  if (cause === "undeveloped" || cause === "unsupported") {
    return step(
      "Add support…",
      open((p) => <AddElement {...p} parent={subject} />),
    );
  }
  return null;
}

function Clearing({ id }: { id: string }) {
  const suspect = useSuspects().data?.get(id);
  // A reason with no version is a challenge, a result or an expiry, which is a cause in its own right.
  if (!suspect?.reasons.some(({ version }) => version)) {
    return <p className="muted">It can be cleared once the draft’s change is accepted.</p>;
  }
  return (
    <div className="row compact">
      <ClearButton chosen={[suspect]} label="Look again and clear…" />
    </div>
  );
}
