/** The controls at the canvas's edges. */
import { useReactFlow } from "@xyflow/react";
import {
  ChevronLeft,
  ChevronRight,
  ChevronsDownUp,
  ChevronsUpDown,
  Keyboard,
  Maximize,
  ZoomIn,
  ZoomOut,
} from "lucide-react";

import { counted, nameOf } from "../argument/words";
import { Button } from "../controls/Button";
import { useCamera } from "./camera";
import { KEYS } from "./keys";
import { UNTOUCHED, withMoreRoots, type Opening } from "./opening";
import { changesIn } from "./scene";
import { useBoard } from "./useCommands";

interface Props {
  opening: Opening;
  setOpening: (opening: Opening) => void;
}

export function ViewControls({ opening, setOpening }: Props) {
  const { scene } = useBoard();
  const [flow, camera] = [useReactFlow(), useCamera()];
  const openTo = (depth: number) => () => setOpening({ ...UNTOUCHED, roots: opening.roots, depth });
  const tools = [
    ["Zoom in", ZoomIn, () => void flow.zoomIn()],
    ["Zoom out", ZoomOut, () => void flow.zoomOut()],
    ["Fit to the window", Maximize, () => camera.fit(scene)],
    ["Expand all", ChevronsUpDown, openTo(1_000_000)],
    ["Collapse all", ChevronsDownUp, openTo(1)],
  ] as const;
  return (
    <div className="gsn-bar gsn-view" role="toolbar" aria-label="Diagram view">
      {tools.map(([name, Icon, act]) => (
        <Button key={name} look="quiet" aria-label={name} onClick={act}>
          <Icon />
        </Button>
      ))}
      <Button look="quiet" aria-label="Diagram keys" popoverTarget="gsn-keys">
        <Keyboard />
      </Button>
      <dl id="gsn-keys" popover="auto">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** Says whatever makes the picture less than the whole. */
export function Notes({ opening, setOpening }: Props) {
  const { scene, focusId, commands } = useBoard();
  const { hidden_roots, full, boxes } = scene.frame;
  const focus = scene.boxes.get(focusId ?? "");
  return (
    <>
      {focusId && (
        <p className="gsn-bar">
          <span>Only what is under {focus ? nameOf(focus) : "one element"}</span>
          <Button look="quiet" onClick={() => commands.focus(focusId)}>
            Show the whole case
          </Button>
        </p>
      )}
      {hidden_roots > 0 && (
        <p className="gsn-bar">
          <span>{counted(hidden_roots, "more top-level element")}</span>
          <Button look="quiet" onClick={() => setOpening(withMoreRoots(opening))}>
            Show more
          </Button>
        </p>
      )}
      {full && (
        <p className="gsn-bar">
          <span>
            Only {counted(boxes.length, "element")} are drawn. Collapse or focus to see others.
          </span>
        </p>
      )}
      <Changes />
    </>
  );
}

function Changes() {
  const { scene, selectedId, commands } = useBoard();
  const changes = changesIn(scene);
  const at = changes.findIndex(({ id }) => id === selectedId);
  if (!changes.length) return null;
  return (
    <p className="gsn-bar gsn-changes">
      <span>{at < 0 ? "Go through the changes" : `Change ${at + 1} of ${changes.length}`}</span>
      <Button look="quiet" aria-label="Previous change" onClick={() => commands.visitChange(-1)}>
        <ChevronLeft />
      </Button>
      <Button look="quiet" aria-label="Next change" onClick={() => commands.visitChange(1)}>
        <ChevronRight />
      </Button>
    </p>
  );
}
