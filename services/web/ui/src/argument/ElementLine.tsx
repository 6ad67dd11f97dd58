import type { Brief, Status } from "../api/types";
import { StatusBadge } from "../status/StatusBadge";
import { isArgued } from "../status/words";
import { MarkBadge, RoleIcon } from "./Badges";

/** The two sides of a change are told without a status. */
export type Listed = Omit<Brief, "status"> & { status: Status | null };

/** An element in a list. It goes inside something of the class `line`. */
export function ElementLine({ element }: { element: Listed }) {
  const { name, text, role, change } = element;
  const unremarkable = element.status === "supported" && !isArgued(role);
  const status = change === "removed" || unremarkable ? null : element.status;
  return (
    <>
      <RoleIcon role={role} />
      <span className="line-body">
        <span className={change === "removed" ? "line-text gone" : "line-text"}>
          {name && <b>{name} </b>}
          {text !== name && <bdi>{text}</bdi>}
          {!name && !text && <i>Unnamed, and says nothing</i>}
        </span>
        {status && <StatusBadge status={status} />}
      </span>
      <MarkBadge mark={change} compact />
    </>
  );
}
