import { useViewport, useViewportStore } from "@xyflow/react";
import { Focus, Pencil, Plus, SquareArrowOutUpRight, Trash2 } from "lucide-react";
import type { RefObject } from "react";

import { nameOf } from "../argument/words";
import { Button } from "../controls/Button";
import { viewOf } from "./camera";
import { centre, overlap, rectOf } from "./scene";
import { useBoard } from "./useCommands";

/** The size of the fullest bar, in screen pixels. */
const WIDTH = 184;
const HEIGHT = 36;

interface Props {
  id: string;
  editable: boolean;
  surface: RefObject<HTMLDivElement | null>;
}

export function SelectionBar({ id, editable, surface }: Props) {
  const { scene, commands, focusId } = useBoard();
  const { x, y, zoom } = useViewport();
  const width = useViewportStore((state) => state.width);
  const [rect, box] = [rectOf(scene, id), scene.boxes.get(id)];
  const seen = useViewportStore((state) => rect !== null && overlap(rect, viewOf(state)));
  if (!rect || !seen || !(box ?? editable)) return null;

  const reason = commands.obstacle(id);
  const tool = (name: string, key: string, Icon: typeof Plus, act: () => void, why = reason) => (
    <Button look="quiet" aria-label={name} title={`${name} (${key})`} reason={why} onClick={act}>
      <Icon />
    </Button>
  );
  // Clear of the tags on a box's upper edge, and of the link that arrives there.
  const above = (rect.y - 12) * zoom + y - HEIGHT;
  const top = above > 52 ? above : (rect.y + rect.height + 40) * zoom + y;
  const left = Math.max(8, Math.min((centre(rect).x + 14) * zoom + x, width - WIDTH));
  const focusing = id === focusId ? "Leave the subtree" : "Focus on this subtree";
  return (
    <div
      className="gsn-bar gsn-selection"
      role="toolbar"
      aria-label={box ? nameOf(box) : "The selected link"}
      style={{ left, top }}
      // The keys go on working, and a dialog has somewhere to return to.
      onClickCapture={() => surface.current?.focus()}
    >
      {box && editable && (
        <>
          {tool("Reword", "F2", Pencil, () => commands.reword(id))}
          {tool("Add a child", "Insert", Plus, () => commands.addChild(id))}
        </>
      )}
      {box && tool(focusing, "F", Focus, () => commands.focus(id), null)}
      {box?.cites && (
        <Button
          look="quiet"
          aria-label="Go to what it cites"
          onClick={() => commands.select(box.cites)}
        >
          <SquareArrowOutUpRight />
        </Button>
      )}
      {editable && tool("Remove", "Delete", Trash2, () => commands.remove(id))}
    </div>
  );
}
