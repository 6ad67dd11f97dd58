/** A small, still picture of what promoting one group would change. */
import "./gsn.css";

import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { CASE, inCase } from "../api/queries";
import type { Group } from "../api/types";
import { MARKS } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Loaded } from "../controls/Loading";
import { Ink } from "./Ink";
import { SIGNS } from "./marks";
import type { Frame } from "./scene";

const MARGIN = 26;
// It shrinks to fit this, but not so far that its words cannot be read.
const ROOM = { width: 480, height: 420 };
const [LEAST_SCALE, MOST_SCALE] = [0.65, 0.85];

/** It is drawn again when `version` changes. */
export function GroupPicture({ group, version }: { group: Group; version: string }) {
  const { kase, rejudgings } = useOpenCase();
  const query = { view: "presentation", changes_only: true, group_id: group.id } as const;
  const frame = useQuery({
    queryKey: ["group picture", group.id, version, rejudgings],
    queryFn: () => answer(api.GET(`${CASE}/diagram`, { params: { ...inCase(kase.id), query } })),
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <div className="gsn-picture" role="group" aria-label={`Picture of ${group.title}`} tabIndex={0}>
      <Loaded read={frame}>{(read) => <Drawing frame={read} />}</Loaded>
    </div>
  );
}

/** The changes and what they hang from. The server also draws the whole way up to the top claim. */
function nearChanges({ boxes, arrows }: Frame) {
  const changed = new Set(boxes.filter(({ change }) => change).map(({ id }) => id));
  const near = arrows.filter(({ change, child }) => change ?? changed.has(child));
  const ends = new Set(near.flatMap(({ parent, child }) => [parent, child]));
  // A challenge may hang from a link.
  const held = arrows.filter(({ id }) => ends.has(id));
  const ids = new Set([
    ...changed,
    ...ends,
    ...held.flatMap(({ parent, child }) => [parent, child]),
  ]);
  return {
    boxes: boxes.filter(({ id }) => ids.has(id)),
    arrows: arrows.filter(({ parent, child }) => ids.has(parent) && ids.has(child)),
  };
}

function Drawing({ frame }: { frame: Frame }) {
  const { boxes, arrows } = nearChanges(frame);
  if (!boxes.length) return <p className="nothing">It changes nothing that is drawn.</p>;
  const [left, top] = [
    Math.min(...boxes.map(({ x }) => x)) - MARGIN,
    Math.min(...boxes.map(({ y }) => y)) - MARGIN,
  ];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN - left;
  const height = Math.max(...boxes.map((box) => box.y + box.height + box.foot)) + MARGIN - top;
  const fitting = Math.min(ROOM.width / width, ROOM.height / height, MOST_SCALE);
  const scale = Math.max(fitting, LEAST_SCALE);
  return (
    <>
      <svg
        width={width * scale}
        height={height * scale}
        viewBox={`${left} ${top} ${width} ${height}`}
        role="img"
        aria-label="The changes that are listed, in GSN"
      >
        {arrows.map((arrow) => (
          <g
            key={arrow.id}
            className="gsn-arrow"
            data-kind={arrow.kind}
            data-state={arrow.reopened ? "open" : arrow.state}
            data-status={arrow.status}
            data-change={arrow.change}
          >
            <path className="gsn-path" d={arrow.path} />
            <Ink figures={arrow.figures} captions={arrow.captions} />
          </g>
        ))}
        {boxes.map((box) => (
          <g
            key={box.id}
            className="gsn-box"
            transform={`translate(${box.x} ${box.y})`}
            data-role={box.role}
            data-status={box.status}
            data-change={box.change}
          >
            <Ink figures={box.figures} captions={box.captions} />
            {box.change && (
              <text className="gsn-by" x={box.width / 2 - 10} y={-6} textAnchor="end">
                {SIGNS[box.change]} {MARKS[box.change]}
              </text>
            )}
          </g>
        ))}
      </svg>
      {(frame.full || frame.hidden_roots > 0) && (
        <p className="nothing">Not all of its changes fit in the picture.</p>
      )}
    </>
  );
}
