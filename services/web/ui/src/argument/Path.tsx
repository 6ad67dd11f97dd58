import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";

import { landmarkQuery } from "../api/queries";
import { useLens } from "../workbench/place";
import { ElementName } from "./ElementLink";
import { isLinkId } from "./naming";

// Each step reads its name, so the middle of a long path waits until it is asked for.
const AT_EACH_END = 4;

/** The steps from a claim to a cause, each leading to the canvas. The children follow the last. */
export function Path({ ids, children }: { ids: string[]; children?: ReactNode }) {
  const [whole, setWhole] = useState(false);
  const hidden = whole || ids.length <= 2 * AT_EACH_END + 1 ? 0 : ids.length - 2 * AT_EACH_END;
  return (
    <ol className="path" aria-label="Path to the cause">
      {ids.map((id, at) =>
        at < AT_EACH_END || at >= AT_EACH_END + hidden ? (
          <li key={at}>
            {at > 0 && <Direction from={ids[at - 1] ?? ""} to={id} />}
            <ElementName id={id} />
          </li>
        ) : (
          at === AT_EACH_END && (
            <li key={at}>
              <button type="button" className="text-button" onClick={() => setWhole(true)}>
                {hidden} more steps
              </button>
            </li>
          )
        ),
      )}
      {children && <li>{children}</li>}
    </ol>
  );
}

/** A path goes down through the support, unless it climbs to context that the claim inherits. */
function Direction({ from, to }: { from: string; to: string }) {
  const { caseId, view } = useLens();
  const start = useQuery({ ...landmarkQuery({ caseId, view }, from), enabled: !isLinkId(from) });
  return start.data?.supports.includes(to) && <span className="muted">up to </span>;
}
