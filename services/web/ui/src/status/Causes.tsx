import type { ReactNode } from "react";

import { withNames, withoutDigest } from "../argument/naming";
import { Path } from "../argument/Path";
import { StatusBadge } from "./StatusBadge";
import { CAUSES, type Cause } from "./words";

interface Props {
  causes: Cause[];
  /** The steps to offer on the way to a cause. Without it, nothing leads to the canvas. */
  way?: (cause: Cause) => string[];
  remedy?: (cause: Cause) => ReactNode;
}

export function CauseList({ causes, way, remedy }: Props) {
  return (
    <ul className="causes">
      {causes.map((cause) => (
        <li key={[cause.cause, cause.subject, cause.challenger, cause.detail].join()}>
          <div className="row compact">
            <b>{CAUSES[cause.cause]}</b> <StatusBadge status={cause.status} />
          </div>
          <p dir="auto">
            {withoutDigest(withNames(cause.detail, [...cause.path, cause.challenger]))}
          </p>
          {way && <Path ids={way(cause)} />}
          {remedy?.(cause)}
        </li>
      ))}
    </ul>
  );
}
