import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { refusedWith } from "../api/client";
import { elementQuery, linkQuery } from "../api/queries";
import { Button } from "../controls/Button";
import { Loaded } from "../controls/Loading";
import type { Editor } from "../editing/editor";
import { citedBy } from "../editing/edits";
import { useGo, useLens, usePlace } from "../workbench/place";
import { CaseSummary } from "./CaseSummary";
import { ElementFacts } from "./ElementFacts";
import { LinkFacts } from "./LinkFacts";

interface Props {
  editor: Editor;
  frameRevision: number;
  onReword: (id: string, cites: string | null) => void;
  hidden: boolean;
}

export function Inspector({ hidden, ...props }: Props) {
  const { selection } = usePlace();
  return (
    <aside className="inspector panel-body" aria-label="Inspector" hidden={hidden} tabIndex={0}>
      {!selection && <CaseSummary editor={props.editor} />}
      {selection?.kind === "element" && (
        <OfElement key={selection.id} id={selection.id} {...props} />
      )}
      {selection?.kind === "link" && <OfLink key={selection.id} id={selection.id} {...props} />}
    </aside>
  );
}

type Of = Omit<Props, "hidden"> & { id: string };

function OfElement({ id, editor, frameRevision, onReword }: Of) {
  return (
    <Inspected read={useQuery(elementQuery(useLens(), id))} frameRevision={frameRevision}>
      {(element) => (
        <ElementFacts
          element={element}
          editor={editor}
          onReword={() => onReword(id, citedBy(element))}
        />
      )}
    </Inspected>
  );
}

function OfLink({ id, editor, frameRevision }: Of) {
  return (
    <Inspected read={useQuery(linkQuery(useLens(), id))} frameRevision={frameRevision}>
      {(link) => <LinkFacts link={link} editor={editor} />}
    </Inspected>
  );
}

interface InspectedProps<T> {
  read: UseQueryResult<T>;
  frameRevision: number;
  children: (data: T) => ReactNode;
}

function Inspected<T extends { working_revision: number }>({
  read,
  frameRevision,
  children,
}: InspectedProps<T>) {
  const { view } = usePlace();
  const go = useGo();
  if (refusedWith(read.error, "not-found")) {
    return (
      <div className="nothing stack">
        <p>
          What was selected is not in the {view === "accepted" ? "accepted case" : "working draft"}.
        </p>
        <Button onClick={() => go({ selection: null })}>Clear the selection</Button>
      </div>
    );
  }
  return (
    <Loaded read={read}>
      {/* Faded while it is of an earlier revision than the canvas beside it. */}
      {(data) => <div aria-busy={data.working_revision < frameRevision}>{children(data)}</div>}
    </Loaded>
  );
}
