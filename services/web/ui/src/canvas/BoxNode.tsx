import { useViewportStore, type Node, type NodeProps } from "@xyflow/react";
import { Bot, ChevronDown, ChevronUp, Info, TriangleAlert, UserRound } from "lucide-react";

import { counted, holdsEvidence, MARKS, nameOf } from "../argument/words";
import { SuspectTag } from "../impact/Suspicion";
import { StatusBadge } from "../status/StatusBadge";
import { Ink } from "./Ink";
import { briefly, changeOf, findingsOf, groupsOf, makers, SIGNS, spoken } from "./marks";
import type { Box } from "./scene";
import { useBoard } from "./useCommands";

export type BoxNodeType = Node<{ box: Box }, "box">;

/** Below this zoom no word can be made out, and thousands of boxes may be in view. */
const FAR = 0.2;
/** Below this one the status on a box is too small to read, so its glyph is drawn large. */
const SMALL = 0.5;
const NONE: Box["captions"] = [];

export function BoxNode({ data: { box } }: NodeProps<BoxNodeType>) {
  const { scene, groups, suspects, selectedId, commands } = useBoard();
  // Suspicion is of the accepted case. The draft may have answered what caused it.
  const answered = scene.frame.view !== "accepted" && box.status === "supported";
  const suspect = answered ? undefined : suspects?.get(box.id);
  const far = useViewportStore((state) => state.transform[2] < FAR);
  const small = useViewportStore((state) => state.transform[2] < SMALL);
  const wanting = box.status !== "supported" && box.change !== "removed";
  const selected = box.id === selectedId;
  const editable = !commands.obstacle(box.id);
  const hasChildren = ["goal", "strategy", "other"].includes(box.role);
  return (
    <div
      className={editable ? "gsn-box nopan" : "gsn-box"}
      role="group"
      aria-label={spoken(box, groups, suspect && suspects)}
      aria-current={selected}
      title={box.cut ? box.text.slice(0, 1000) : undefined}
      data-box={box.id}
      data-role={box.role}
      data-evidence-of={holdsEvidence(box.role) ? box.id : undefined}
      data-change={box.change}
      data-status={box.status}
    >
      <svg width={box.width} height={box.height} aria-hidden>
        {selected && <path className="gsn-halo" d={box.figures[0]?.path} />}
        <Ink figures={box.figures} captions={far ? NONE : box.captions} />
      </svg>
      {small && wanting && (
        <div className="gsn-large-status" aria-hidden>
          <StatusBadge status={box.status} size="glyph" />
        </div>
      )}
      {!far && <Badges box={box} />}
      {!far && suspect && <SuspectTag suspect={suspect} />}
      {!far && <Fold box={box} />}
      {!far && editable && hasChildren && (
        <div className="gsn-handle" title="Drag to a child to link it" />
      )}
    </div>
  );
}

function Badges({ box }: { box: Box }) {
  const { groups } = useBoard();
  const by = makers(box, groups, briefly);
  const human = groupsOf(box, groups).every(({ source }) => source === "human");
  const parents = counted(box.hidden_parents, "parent");
  // The box's accessible name says all this.
  return (
    <div aria-hidden>
      {box.change && (
        <span className="gsn-tag gsn-change" title={changeOf(box, groups)}>
          {SIGNS[box.change]} {MARKS[box.change]}
        </span>
      )}
      {by && (
        <span className="gsn-tag gsn-source" title={changeOf(box, groups)}>
          {human ? <UserRound /> : <Bot />}
          <span>{by}</span>
        </span>
      )}
      {box.problems + box.advisories > 0 && (
        <span
          className="gsn-tag gsn-findings"
          data-grave={box.problems > 0}
          title={findingsOf(box)}
        >
          {box.problems ? <TriangleAlert /> : <Info />}
          {box.problems || box.advisories}
        </span>
      )}
      {box.hidden_parents > 0 && (
        <span className="gsn-tag gsn-above" title={`${parents} not shown`}>
          <ChevronUp /> {box.home ? `${box.hidden_parents} more` : parents}
        </span>
      )}
    </div>
  );
}

/** The canvas is one tab stop, so these are for the pointer; Space does the same. */
function Fold({ box }: { box: Box }) {
  const { commands } = useBoard();
  const hidden = counted(box.hidden_children, "hidden child", "hidden children");
  const draft = box.hidden_changes ? ", with draft changes" : "";
  const [collapse, expand] = [
    `Collapse ${nameOf(box)}`,
    `Expand ${nameOf(box)}: ${hidden}${draft}`,
  ];
  return (
    <div className="gsn-fold nopan" style={{ marginTop: box.foot }}>
      {box.shown_children > 0 && (
        <button
          type="button"
          className="gsn-collapse"
          tabIndex={-1}
          aria-label={collapse}
          title={collapse}
          onClick={() => commands.collapse(box)}
        >
          <ChevronUp />
        </button>
      )}
      {box.hidden_children > 0 && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={expand}
          title={expand}
          data-changes={box.hidden_changes}
          onClick={() => commands.expand(box)}
        >
          <ChevronDown />
          {box.hidden_children.toLocaleString()}
          {box.shown_children > 0 && " more"}
          {box.hidden_changes && " · changes"}
        </button>
      )}
    </div>
  );
}
