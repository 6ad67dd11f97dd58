import { useQuery } from "@tanstack/react-query";
import { useParams } from "react-router";

import { planQuery } from "../api/queries";
import type { Group, Plan } from "../api/types";
import { ChangesAndDiff } from "../argument/ChangesAndDiff";
import { Digest } from "../argument/Digest";
import { FindingList } from "../argument/FindingList";
import { latestSide } from "../argument/facts";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { threadsQuery } from "../comments/queries";
import { Disclosure } from "../controls/Disclosure";
import { NamingContext } from "../controls/Failure";
import { Loaded } from "../controls/Loading";
import { Warnings } from "../controls/Warnings";
import { versionEntryQuery } from "../history/queries";
import { PlanImpact } from "../impact/Suspicion";
import { Section, Sheet } from "../shell/Sheet";
import { LiftedDoubts, PlanStatus } from "../status/Effects";
import { Applied, Approve } from "./Approve";
import { GroupHeading, GroupStory } from "./GroupStory";
import { LeftOut } from "./LeftOut";
import { OpenThreads } from "./OpenThreads";
import { useGroupNaming, useGroups } from "./queries";
import { RevertedGroups } from "./RevertedGroups";

export function PlanPage() {
  const caseId = useOpenCase().kase.id;
  const plan = useQuery(planQuery(caseId, useParams().planId ?? ""));
  if (plan.data) return <PlanSheet key={plan.data.id} plan={plan.data} />;
  return (
    <Sheet title="Plan">
      <Loaded read={plan}>{() => null}</Loaded>
    </Sheet>
  );
}

function titleOf(plan: Plan): string {
  if (plan.kind === "revert") return `Revert to version ${plan.revert_to ?? ""}`;
  if (plan.kind === "revised_file") return "Take a revised file";
  return plan.kind === "edit" ? "Direct edit" : `Promote ${counted(plan.groups.length, "group")}`;
}

function PlanSheet({ plan }: { plan: Plan }) {
  const { kase } = useOpenCase();
  const groups = useGroups(plan.groups);
  const naming = useGroupNaming([
    ...plan.groups,
    ...plan.findings.flatMap((each) => [each.message, ...each.groups]),
    ...groups.flatMap((group) => [group.reason ?? "", ...group.depends_on]),
  ]);
  const overtaken = kase.accepted_version !== plan.accepted_version;
  const next = useQuery({
    ...versionEntryQuery(kase.id, plan.accepted_version + 1),
    enabled: overtaken,
  });
  const entry = next.data?.plan_digest === plan.plan_digest ? next.data : null;
  const linked = plan.kind === "promotion" && !overtaken;
  const problems = plan.findings.filter((finding) => finding.severity === "problem");
  const advisories = plan.findings.filter((finding) => finding.severity !== "problem");
  return (
    <NamingContext value={naming}>
      <Sheet
        title={titleOf(plan)}
        lead={`This plan takes the accepted case from version ${plan.accepted_version} to version ${plan.accepted_version + 1}, exactly as shown.`}
      >
        <div className="with-aside">
          <div className="stack loose">
            <Warnings title="Before you approve" warnings={plan.warnings} />
            {plan.reason && (
              <Section title="Reason">
                <p className="card prose" dir="auto">
                  {plan.reason}
                </p>
              </Section>
            )}
            {!overtaken && <LeftOut plan={plan} />}
            <PlanStatus plan={plan} />
            {plan.lifted_doubts.length > 0 && (
              <Section
                title="Doubts that it lifts"
                lead="Each is on record against the case, and would no longer count."
              >
                <div className="card flush conflicts">
                  <LiftedDoubts doubts={plan.lifted_doubts} />
                </div>
              </Section>
            )}
            <Section title="New problems">
              <div className={problems.length ? "card flush conflicts" : "card flush"}>
                {!problems.length && (
                  <p className="nothing">
                    The checks find no problem that the accepted case lacks.
                  </p>
                )}
                <FindingList findings={problems} linked={linked} />
                {advisories.length > 0 && (
                  <Disclosure
                    summary={counted(advisories.length, "new advisory", "new advisories")}
                  >
                    <FindingList findings={advisories} linked={linked} />
                  </Disclosure>
                )}
              </div>
            </Section>
            <PlanImpact plan={plan} linked={linked} />
            {!entry && <Threads plan={plan} />}
            <Groups groups={groups} />
            <RevertedGroups title="Groups that it undoes" ids={plan.undone_groups} />
            <RevertedGroups title="Groups that it brings back" ids={plan.reinstated_groups} />
            <Section title="Changes">
              <ChangesAndDiff changes={plan.changes} diff={plan.diff} linked={linked} />
            </Section>
          </div>
          <section className="card stack" aria-label="Approval">
            {entry ? <Applied entry={entry} /> : <Approve plan={plan} />}
            <Disclosure summary="Digests">
              <dl className="facts digests">
                <Digest label="Plan" value={plan.plan_digest} />
                <Digest label="File before" value={plan.project_state_digest} />
                <Digest label="File after" value={plan.result_digest} />
              </dl>
            </Disclosure>
          </section>
        </div>
      </Sheet>
    </NamingContext>
  );
}

/** Those on its groups, on what it changes, and on the ends of the links that it changes. */
function Threads({ plan }: { plan: Plan }) {
  const threads = useQuery(threadsQuery(plan.case_id, { state: "open" }));
  const touched = plan.changes.flatMap((change) => {
    const side = latestSide(change);
    return side && "child" in side ? [change.id, side.parent, side.child] : [change.id];
  });
  const subjects = new Set([...plan.groups, ...plan.undone_groups, ...touched]);
  return (
    <Loaded read={threads}>
      {(all) => <OpenThreads threads={all.filter(({ subject_id }) => subjects.has(subject_id))} />}
    </Loaded>
  );
}

function Groups({ groups }: { groups: Group[] }) {
  if (!groups.length) return null;
  return (
    <Section title="Groups" lead="Those chosen, with every group that they need.">
      {groups.map((group) => (
        <article key={group.id} className="card flush group" aria-label={group.title}>
          <header className="card-head">
            <GroupHeading group={group} />
          </header>
          <GroupStory group={group} among={groups} />
        </article>
      ))}
    </Section>
  );
}
