import { CircleAlert, Info } from "lucide-react";
import { use } from "react";

import type { Finding } from "../api/types";
import { NamingContext } from "../controls/Failure";
import { Gradually } from "../controls/Loading";
import { CanvasLink, ElementNames } from "./ElementLink";
import { withoutIds } from "./naming";
import { listed } from "./words";

interface Props {
  findings: Finding[];
  /** Whether its elements are on the canvas to be led to. */
  linked?: boolean;
  /** The element that is shown already. */
  about?: string;
  /** In a list that holds old findings too. */
  markNew?: boolean;
  withGroups?: boolean;
}

export function FindingList({ findings, ...how }: Props) {
  return (
    <Gradually items={findings} step={100}>
      {(shown) => (
        <ul className="findings">
          {shown.map((finding) => (
            <FindingItem key={finding.id} finding={finding} {...how} />
          ))}
        </ul>
      )}
    </Gradually>
  );
}

function FindingItem(props: Omit<Props, "findings"> & { finding: Finding }) {
  const { finding, linked, about, markNew, withGroups } = props;
  const named = use(NamingContext);
  const problem = finding.severity === "problem";
  const elements = linked ? finding.elements.filter((id) => id !== about) : [];
  const only = elements.length === 1 && !about && elements[0];
  return (
    <li className={finding.severity}>
      {problem ? <CircleAlert /> : <Info />}
      <div>
        <p>{named(withoutIds(finding.message, finding.elements))}</p>
        <div className="finding-facts">
          <span>{problem ? "Problem" : "Advisory"}</span>
          {finding.guideline && <span>SCCG {finding.guideline}</span>}
          {markNew && finding.new && <span className="badge changed">New in the draft</span>}
          {withGroups && <span>Between {listed(finding.groups.map(named))}</span>}
          {only && <CanvasLink to={{ id: only, kind: "element" }}>Show</CanvasLink>}
          {!only && elements.length > 0 && <ElementNames ids={elements} />}
        </div>
      </div>
    </li>
  );
}
