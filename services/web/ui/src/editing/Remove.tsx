import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";

import { answer, api } from "../api/client";
import { CASE, inCase } from "../api/queries";
import type { Change, ElementDetail, LinkDetail, Operation, Selection } from "../api/types";
import { ChangeList } from "../argument/ChangeList";
import { FindingList } from "../argument/FindingList";
import { counted, nameOf } from "../argument/words";
import { Tick } from "../controls/Field";
import { Loaded } from "../controls/Loading";
import { TargetedDialog, type DialogProps } from "./EditDialog";
import { LINKINGS } from "./edits";

export function RemoveElement({ element, ...dialog }: DialogProps & { element: ElementDetail }) {
  const [descendants, setDescendants] = useState(false);
  return (
    <Removal
      {...dialog}
      title={`Remove ${nameOf(element)}`}
      subject={{ id: element.id, kind: "element" }}
      operation={{ type: "RemoveElement", element: element.id, descendants }}
    >
      {element.children_total > 0 && (
        <Tick
          label="Also remove what lies under it"
          checked={descendants}
          onChange={(event) => setDescendants(event.target.checked)}
        >
          What something else uses too is kept.
        </Tick>
      )}
    </Removal>
  );
}

export function RemoveLink({ link, ...dialog }: DialogProps & { link: LinkDetail }) {
  const [from, to] = link.ends.map((end) => end.name || end.text);
  return (
    <Removal
      {...dialog}
      title={`Remove the link from ${from ?? ""} to ${to ?? ""}`}
      subject={{ id: link.id, kind: "link" }}
      operation={{ type: `Remove${LINKINGS[link.kind]}`, parent: link.parent, child: link.child }}
    />
  );
}

function touchedBy(changes: Change[]): Record<string, string> {
  const touched: Record<string, string> = {};
  for (const { before } of changes) {
    if (before && "role" in before) touched[before.id] = nameOf(before);
    if (before && "child" in before) {
      for (const end of [before.parent, before.child]) touched[end] ??= end;
    }
  }
  return touched;
}

interface Props extends DialogProps {
  title: string;
  subject: Selection;
  operation: Operation;
  children?: ReactNode;
}

function Removal({ subject, operation, children, ...dialog }: Props) {
  const { editor, title } = dialog;
  // It does not follow the draft: the removal is sent as of the preview that the person read.
  const preview = useQuery({
    queryKey: ["preview", editor.lens.caseId, editor.target, operation],
    queryFn: () =>
      answer(
        api.POST(`${CASE}/draft/check`, {
          params: inCase(editor.lens.caseId),
          body: { operations: [operation], view: editor.target },
        }),
      ),
    staleTime: Infinity,
    gcTime: 0,
  });
  const remove = async () => {
    if (!preview.data) return false;
    const { changes, working_revision } = preview.data;
    editor.go({ selection: null });
    let sent = false;
    try {
      const touches = touchedBy(changes);
      const isLocal = Object.keys(touches).length <= 1_000 && changes.every(({ after }) => !after);
      const within = isLocal ? Object.keys(touches) : undefined;
      const removal = { title, operations: [operation], touches, within, previewed: true };
      sent = await editor.send(removal, working_revision);
    } finally {
      if (!sent) {
        editor.go({ selection: subject });
        await preview.refetch();
      }
    }
    return sent;
  };
  return (
    <TargetedDialog
      {...dialog}
      action="Remove"
      danger
      wide
      reason={preview.data ? null : "It is not yet known what would go."}
      onSubmit={remove}
    >
      {children}
      <Loaded read={preview}>
        {({ changes, findings }) => {
          const going = (kind: string) =>
            counted(changes.filter((c) => c.kind === kind && !c.after).length, kind);
          return (
            <>
              <h3>
                {going("element")} and {going("link")} will go
              </h3>
              <div className="card flush">
                <ChangeList changes={changes} />
              </div>
              {findings.length > 0 && <h3>That would leave</h3>}
              <FindingList findings={findings} />
            </>
          );
        }}
      </Loaded>
    </TargetedDialog>
  );
}
