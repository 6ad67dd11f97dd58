import type { ReactNode, Ref } from "react";

import type { Change, Selection } from "../api/types";
import { Gradually } from "../controls/Loading";
import { MarkBadge } from "./Badges";
import { Differences } from "./Differences";
import { CanvasLink } from "./ElementLink";
import { isAnnex, latestSide } from "./facts";
import { withoutIds } from "./naming";
import { ROLES } from "./words";

const VERB = / (supported by|in the context of|challenged by) /;

/** Names stand out from the words around them, for a name may be any phrase. */
export function ChangeHeading({ change }: { change: Change }) {
  const side = latestSide(change);
  if (!side || !("id" in side)) return withoutIds(change.summary, [change.id]);
  if ("fields" in side) return <b>{side.title}</b>;
  if ("child" in side) {
    const ends = change.summary.slice(change.summary.indexOf("link: ") + "link: ".length);
    const [parent, verb, ...child] = withoutIds(ends, [side.parent, side.child]).split(VERB);
    return (
      <>
        <b>{parent}</b> {verb} <b>{child.join(" ")}</b>
      </>
    );
  }
  return (
    <>
      {"role" in side ? ROLES[side.role] : "text" in side ? "Term" : "Module"} <b>{side.name}</b>
    </>
  );
}

export function selectionOf({ id, kind }: Change): Selection | null {
  if (kind === "module" || kind === "term" || kind === "annex") return null;
  return { id, kind: kind === "link" ? "link" : "element" };
}

interface Props<C> {
  /** Whether the changes are in the draft, and so on the canvas. */
  linked?: boolean;
  /** What else there is to say of a change. */
  note?: (change: C) => ReactNode;
  rowRef?: Ref<HTMLLIElement>;
}

export function ChangeList<C extends Change>({ changes, ...how }: Props<C> & { changes: C[] }) {
  return (
    <Gradually items={changes} step={100}>
      {(shown) => (
        <ul className="changes">
          {shown.map((change) => (
            <ChangeItem key={change.id + change.summary} change={change} {...how} />
          ))}
        </ul>
      )}
    </Gradually>
  );
}

function ChangeItem<C extends Change>({ change, linked, note, rowRef }: Props<C> & { change: C }) {
  const { before, after } = change;
  const selection = linked && selectionOf(change);
  const moved =
    before && after && "module" in before && "module" in after && before.module !== after.module;
  const side = latestSide(change);
  const makers = side && "groups" in side ? side.groups.length : 0;
  const inHeading = change.kind === "link" || isAnnex(side) ? [] : ["Name", "Role", "Language"];
  return (
    <li ref={rowRef}>
      <div className="change-head">
        <MarkBadge mark={change.change} />
        {selection ? (
          <CanvasLink to={selection}>
            <ChangeHeading change={change} />
          </CanvasLink>
        ) : (
          <span>
            <ChangeHeading change={change} />
          </span>
        )}
        {makers > 1 && <span className="muted">by {makers} groups together</span>}
        {moved && <span className="muted">moved to another module</span>}
      </div>
      <Differences before={before} after={after} omit={before && after ? [] : inHeading} />
      {note?.(change)}
    </li>
  );
}
