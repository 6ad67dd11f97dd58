import { NavLink, useMatch } from "react-router";

import { OpenThreadCount } from "../comments/Discussion";
import { SuspectCount } from "../impact/Suspicion";
import { StatusTab } from "../status/CaseStatus";
import { useOpenCase } from "./openCase";
import { lacking } from "./roles";

/** In four groups: what the case says, changing it, whether it holds, and its administration. */
export function CaseTabs() {
  const { kase, groups } = useOpenCase();
  const seesDraft = !lacking(kase, "viewer");
  const onPlan = useMatch("/cases/:caseId/plans/*");
  return (
    <nav className="tabs" aria-label="Case">
      <div>
        <NavLink to="" end>
          Argument
        </NavLink>
        <NavLink to="evidence">Evidence</NavLink>
        <NavLink to="registers">Registers</NavLink>
      </div>
      <div>
        {seesDraft && (
          <NavLink to="review" className={onPlan ? "active" : undefined}>
            Review {groups.length > 0 && <span className="count">{groups.length}</span>}
          </NavLink>
        )}
        {seesDraft && <NavLink to="ai-review">AI review</NavLink>}
        <NavLink to="comments">
          Comments <OpenThreadCount />
        </NavLink>
      </div>
      <div>
        <NavLink to="status">
          <StatusTab />
        </NavLink>
        <NavLink to="impact">
          Impact <SuspectCount />
        </NavLink>
        <NavLink to="assessment">Assessment</NavLink>
      </div>
      <div>
        <NavLink to="history">History</NavLink>
        <NavLink to="settings">Settings</NavLink>
      </div>
    </nav>
  );
}
