import type { Brief } from "../api/types";
import { MarkBadge, RoleIcon } from "./Badges";

/** An element in a list. It goes inside something of the class `line`. */
export function ElementLine({ element }: { element: Brief }) {
  return (
    <>
      <RoleIcon role={element.role} />
      <span className={element.change === "removed" ? "line-text gone" : "line-text"}>
        {element.name && <b>{element.name} </b>}
        {element.text !== element.name && <bdi>{element.text}</bdi>}
        {!element.name && !element.text && <i>Unnamed, and says nothing</i>}
      </span>
      <MarkBadge mark={element.change} compact />
    </>
  );
}
