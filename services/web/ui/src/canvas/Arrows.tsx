/** React Flow's edges join two nodes; these come routed, and may start on another link. */
import { useShallow, useViewportStore, ViewportPortal, type Rect } from "@xyflow/react";
import { useMemo } from "react";

import { viewOf } from "./camera";
import { Ink } from "./Ink";
import { changeOf, makers, SIGNS, spoken } from "./marks";
import { overlap, placed, type Arrow } from "./scene";
import { useBoard } from "./useCommands";

function extent({ path }: Arrow): Rect {
  const numbers = (path.match(/-?[\d.]+/g) ?? []).map(Number);
  const [xs, ys] = [numbers.filter((_, at) => at % 2 === 0), numbers.filter((_, at) => at % 2)];
  const [x, y] = [Math.min(...xs) - 16, Math.min(...ys) - 16];
  return { x, y, width: Math.max(...xs) + 16 - x, height: Math.max(...ys) + 16 - y };
}

export function Arrows() {
  const { scene, selectedId } = useBoard();
  const extents = useMemo(
    () => scene.frame.arrows.map((arrow) => ({ arrow, rect: placed(scene, extent(arrow)) })),
    [scene],
  );
  const visible = useViewportStore(
    useShallow((state) => {
      const view = viewOf(state);
      return extents.filter(({ rect }) => overlap(rect, view)).map(({ arrow }) => arrow);
    }),
  );
  // Siblings share a stretch of line, and the last drawn shows.
  const layer = (arrow: Arrow) => (arrow.id === selectedId ? 2 : arrow.change ? 1 : 0);
  return (
    <ViewportPortal>
      <svg className="gsn-arrows">
        <g transform={`translate(${scene.origin.x} ${scene.origin.y})`}>
          {visible
            .toSorted((a, b) => layer(a) - layer(b))
            .map((arrow) => (
              <ArrowLine key={arrow.id} arrow={arrow} />
            ))}
        </g>
      </svg>
    </ViewportPortal>
  );
}

function ArrowLine({ arrow }: { arrow: Arrow }) {
  const { scene, groups, selectedId } = useBoard();
  const selected = arrow.id === selectedId;
  const child = scene.boxes.get(arrow.child);
  const by = makers(arrow, groups);
  // A link that came or went with its child need not repeat the child's source.
  const repeats = child?.change === arrow.change && makers(child, groups) === by;
  const beside = child?.beside && child.home === arrow.id;
  // The draft's sign would hide the cross, which is drawn at the same point.
  const aside = arrow.change && arrow.status === "defeated" ? 22 : 0;
  return (
    <g
      className="gsn-arrow"
      role="img"
      aria-label={spoken(arrow, groups)}
      aria-current={selected}
      data-arrow={arrow.id}
      data-kind={arrow.kind}
      data-state={arrow.reopened ? "open" : arrow.state}
      data-status={arrow.status}
      data-change={arrow.change}
    >
      <title>{[arrow.label, changeOf(arrow, groups)].filter(Boolean).join(". ")}</title>
      <path className="gsn-reach" d={arrow.path} />
      <path className="gsn-path" d={arrow.path} />
      <Ink figures={arrow.figures} captions={arrow.captions} />
      <g transform={`translate(${arrow.x - aside} ${arrow.y})`}>
        <circle className="gsn-spot" r={8} />
        {arrow.change && (
          <text className="gsn-sign" y={4.5}>
            {SIGNS[arrow.change]}
          </text>
        )}
        {by && !repeats && (
          <text
            className="gsn-by"
            {...(beside ? { y: 21, textAnchor: "middle" } : { x: -13, y: 4, textAnchor: "end" })}
          >
            {beside && by.length > 10 ? `${by.slice(0, 9)}…` : by}
          </text>
        )}
      </g>
    </g>
  );
}
