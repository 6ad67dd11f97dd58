import type { Change, Selection } from "../api/types";
import { Gradually } from "../controls/Loading";
import { MarkBadge } from "./Badges";
import { Differences } from "./Differences";
import { CanvasLink } from "./ElementLink";
import { latestSide } from "./facts";
import { withoutIds } from "./naming";
import { ROLES } from "./words";

export function headingOf(change: Change): string {
  const side = latestSide(change);
  if (side && "role" in side) return `${ROLES[side.role]} ${side.name}`;
  if (side && "child" in side) {
    const ends = change.summary.slice(change.summary.indexOf("link: ") + "link: ".length);
    return withoutIds(ends, [side.parent, side.child]);
  }
  if (side && "name" in side) return `${change.kind === "term" ? "Term" : "Module"} ${side.name}`;
  return withoutIds(change.summary, [change.id]);
}

export function selectionOf({ id, kind }: Change): Selection | null {
  if (kind === "module" || kind === "term") return null;
  return { id, kind: kind === "link" ? "link" : "element" };
}

/** `linked` when the changes are in the draft, and so on the canvas. */
export function ChangeList({ changes, linked }: { changes: Change[]; linked?: boolean }) {
  return (
    <Gradually items={changes} step={100}>
      {(shown) => (
        <ul className="changes">
          {shown.map((change) => (
            <ChangeItem key={change.id + change.summary} change={change} linked={linked} />
          ))}
        </ul>
      )}
    </Gradually>
  );
}

function ChangeItem({ change, linked }: { change: Change; linked?: boolean }) {
  const { before, after } = change;
  const selection = linked && selectionOf(change);
  const moved =
    before && after && "module" in before && "module" in after && before.module !== after.module;
  const inHeading = change.kind === "link" ? [] : ["Name", "Role", "Language"];
  return (
    <li>
      <div className="change-head">
        <MarkBadge mark={change.change} />
        {selection ? (
          <CanvasLink to={selection}>{headingOf(change)}</CanvasLink>
        ) : (
          <span>{headingOf(change)}</span>
        )}
        {moved && <span className="muted">moved to another module</span>}
      </div>
      <Differences before={before} after={after} omit={before && after ? [] : inHeading} />
    </li>
  );
}
