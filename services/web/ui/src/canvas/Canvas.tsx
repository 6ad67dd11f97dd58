/** The argument as a GSN diagram. The server lays it out; this paints it and takes the gestures. */
import "@xyflow/react/base.css";
import "./canvas.css";
import "./gsn.css";

import { ReactFlowProvider } from "@xyflow/react";
import { useRef, useState } from "react";

import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Notes, ViewControls } from "./Controls";
import { spoken } from "./marks";
import type { CanvasProps } from "./props";
import { Rewording } from "./Rewording";
import { SelectionBar } from "./SelectionBar";
import { Surface } from "./Surface";
import { BoardContext, useCommands } from "./useCommands";
import { useScene } from "./useScene";

export type { CanvasProps, Editing } from "./props";

/** Fills its parent, which must have a height. */
export function Canvas(props: CanvasProps) {
  // The app's selection follows a moment later, and the next key press may come before it does.
  const [selected, setSelected] = useState({ given: props.selectedId, id: props.selectedId });
  if (selected.given !== props.selectedId) {
    setSelected({ given: props.selectedId, id: props.selectedId });
  }
  const onSelect: CanvasProps["onSelect"] = (selection) => {
    setSelected({ ...selected, id: selection?.id ?? null });
    props.onSelect(selection);
  };
  return (
    <ReactFlowProvider key={props.caseId}>
      <Board {...props} selectedId={selected.id} onSelect={onSelect} />
    </ReactFlowProvider>
  );
}

function Board(props: CanvasProps) {
  const { view, groups, suspects, selectedId, focusId, editing } = props;
  const { scene, current, read, opening, setOpening } = useScene(props);
  const commands = useCommands(props, scene, opening, setOpening);
  const surface = useRef<HTMLDivElement>(null);
  const selected = scene.boxes.get(selectedId ?? "") ?? scene.arrows.get(selectedId ?? "");
  const empty = scene.boxes.size === 0;
  return (
    <BoardContext value={{ scene, commands, groups, suspects, selectedId, focusId }}>
      <div className="gsn-canvas" aria-busy={!current} data-revision={scene.frame.working_revision}>
        <Surface surface={surface} />
        {empty && !read.error && (!current || view === "changes") && (
          <p className="gsn-nothing">{current ? "The draft changes nothing here." : "Loading…"}</p>
        )}
        {selectedId && !editing.rewordingId && (
          <SelectionBar id={selectedId} editable={!editing.disabledReason} surface={surface} />
        )}
        {editing.rewordingId && current && (
          <Rewording
            key={editing.rewordingId}
            id={editing.rewordingId}
            editing={editing}
            surface={surface}
          />
        )}
        <div className="gsn-notes">
          <Notes opening={opening} setOpening={setOpening} />
          {read.error && (
            <div className="gsn-bar">
              <Failure error={read.error} />
              <Button onClick={() => void read.refetch()}>Try again</Button>
            </div>
          )}
        </div>
        <ViewControls opening={opening} setOpening={setOpening} />
        <p className="unseen" aria-live="polite">
          {selected && `Selected: ${spoken(selected, groups, suspects)}`}
        </p>
      </div>
    </BoardContext>
  );
}
