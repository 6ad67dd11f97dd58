/** Dragging a box to move it, or its handle to link it. The box stays put until the edit lands. */
import { useReactFlow, useViewport, ViewportPortal, type XYPosition } from "@xyflow/react";
import { useEffect, useEffectEvent, useState, type RefObject } from "react";

import { nameOf } from "../argument/words";
import { dropAt, type Drop, type Gesture } from "./dropping";
import { Ink } from "./Ink";
import { centre, distance, placed } from "./scene";
import { useBoard } from "./useCommands";

/** Screen pixels: how far a press may wander and stay a click, and how near an edge pans. */
const SLACK = 6;
const EDGE = 36;

interface Drag extends Gesture {
  start: XYPosition;
  /** Null until the press has become a drag. */
  pointer: XYPosition | null;
}

const pointOf = (event: PointerEvent) => ({ x: event.clientX, y: event.clientY });

export function Dragging({ surface }: { surface: RefObject<HTMLDivElement | null> }) {
  const { scene, commands } = useBoard();
  const flow = useReactFlow();
  const [drag, setDrag] = useState<Drag | null>(null);

  const press = useEffectEvent((event: PointerEvent) => {
    const pressed = event.target as Element;
    const source = pressed.closest<HTMLElement>("[data-box]")?.dataset.box;
    if (event.button || !source || commands.obstacle(source) || pressed.closest("button")) return;
    const kind = pressed.closest(".gsn-handle") ? "link" : "move";
    setDrag({ kind, source, start: pointOf(event), pointer: null });
  });
  const release = useEffectEvent((event: PointerEvent) => {
    const inside = surface.current?.contains(document.elementFromPoint(event.x, event.y));
    if (drag?.pointer && inside) {
      commands.drop(drag, dropAt(scene, drag, flow.screenToFlowPosition(pointOf(event))));
    }
    setDrag(null);
  });
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const follow = (pointer: XYPosition) =>
      setDrag((d) =>
        d && (d.pointer ?? distance(d.start, pointer) > SLACK) ? { ...d, pointer } : d,
      );
    surface.current?.addEventListener("pointerdown", (event) => press(event), { signal });
    addEventListener("pointermove", (event) => follow(pointOf(event)), { signal });
    addEventListener("pointerup", (event) => release(event), { signal });
    addEventListener("pointercancel", () => setDrag(null), { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && setDrag(null), { signal });
    return () => listening.abort();
  }, [surface]);

  const pan = useEffectEvent(() => {
    const bounds = surface.current?.getBoundingClientRect();
    if (!drag?.pointer || !bounds) return;
    const push = (at: number, low: number, high: number) =>
      (at < low + EDGE ? 12 : 0) - (at > high - EDGE ? 12 : 0);
    const dx = push(drag.pointer.x, bounds.left, bounds.right);
    const dy = push(drag.pointer.y, bounds.top, bounds.bottom);
    const { x, y, zoom } = flow.getViewport();
    if (dx || dy) void flow.setViewport({ x: x + dx, y: y + dy, zoom });
  });
  const dragging = Boolean(drag?.pointer);
  useEffect(() => {
    if (!dragging) return;
    const timer = setInterval(() => pan(), 16);
    return () => clearInterval(timer);
  }, [dragging]);

  return drag?.pointer ? <Preview gesture={drag} pointer={drag.pointer} /> : null;
}

function Preview({ gesture, pointer }: { gesture: Gesture; pointer: XYPosition }) {
  const { scene } = useBoard();
  const { zoom } = useViewport();
  const { x, y } = useReactFlow().screenToFlowPosition(pointer);
  const box = scene.boxes.get(gesture.source);
  if (!box) return null;
  const [from, drop] = [placed(scene, box), dropAt(scene, gesture, { x, y })];
  return (
    <ViewportPortal>
      <svg className="gsn-drag" aria-hidden>
        {drop && <Target drop={drop} />}
        {gesture.kind === "link" ? (
          <path
            className="gsn-tether"
            d={`M${centre(from).x} ${from.y + from.height} L${x} ${y}`}
          />
        ) : (
          <g
            className="gsn-box"
            data-role={box.role}
            transform={`translate(${x + 8} ${y + 8}) scale(0.6)`}
          >
            <Ink figures={box.figures} captions={box.captions} />
          </g>
        )}
        {drop && (
          <text
            className="gsn-verb"
            transform={`translate(${x} ${y}) scale(${1 / zoom})`}
            x={10}
            y={-8}
          >
            {verbOf(gesture, drop)} {nameOf(drop.target)}
          </text>
        )}
      </svg>
    </ViewportPortal>
  );
}

function verbOf({ kind }: Gesture, { side }: Drop): string {
  if (kind === "link") return "Link to";
  return side ? `Place ${side === "left" ? "before" : "after"}` : "Move under";
}

function Target({ drop: { target, side } }: { drop: Drop }) {
  const { x, y, width, height } = placed(useBoard().scene, target);
  const bar = `M${side === "left" ? -16 : width + 16} -8 V${height + 8}`;
  const path = side ? bar : target.figures[0]?.path;
  return <path className="gsn-target" transform={`translate(${x} ${y})`} d={path} />;
}
