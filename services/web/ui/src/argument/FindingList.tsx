import { CircleAlert, CircleCheck, Info } from "lucide-react";
import { use } from "react";

import type { Finding } from "../api/types";
import { NamingContext } from "../controls/Failure";
import { Gradually } from "../controls/Loading";
import { GuidelineLink } from "../guidelines/GuidelineLink";
import { WaiveButton, WaiverNote } from "../waivers/Waiving";
import { CanvasLink, ElementNames, TermLink } from "./ElementLink";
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
  /** Whether they are findings of the case as it is, and so come with their waivers. */
  waivable?: boolean | ((finding: Finding) => boolean);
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
  const { finding, linked, about, markNew, withGroups, waivable } = props;
  const named = use(NamingContext);
  const problem = finding.severity === "problem";
  const term = finding.check === "duplicate-term" && finding.elements[0];
  const elements = linked && !term ? finding.elements.filter((id) => id !== about) : [];
  const only = elements.length === 1 && !about && elements[0];
  const said = named(withoutIds(finding.message, finding.elements));
  return (
    <li className={finding.waiver ? "waived" : finding.severity}>
      {finding.waiver ? <CircleCheck /> : problem ? <CircleAlert /> : <Info />}
      <div>
        <p>{said}</p>
        <div className="finding-facts">
          <span>{problem ? "Problem" : "Advisory"}</span>
          {finding.guideline && <GuidelineLink id={finding.guideline} />}
          {markNew && finding.new && <span className="badge changed">New in the draft</span>}
          {withGroups && <span>Between {listed(finding.groups.map(named))}</span>}
          {linked && term && <TermLink id={term} />}
          {only && <CanvasLink to={{ id: only, kind: "element" }}>Show</CanvasLink>}
          {!only && elements.length > 0 && <ElementNames ids={elements} />}
          {(waivable === true || (waivable && waivable(finding))) && (
            <WaiveButton finding={finding} said={said} />
          )}
        </div>
        {finding.waiver && <WaiverNote waiver={finding.waiver} />}
      </div>
    </li>
  );
}
