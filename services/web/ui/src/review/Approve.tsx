import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck, Clock } from "lucide-react";
import { use, useEffect, useState } from "react";
import { Link } from "react-router";

import { refreshCase } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { CASE } from "../api/queries";
import type { Approval, EntrySummary, Plan } from "../api/types";
import { listed } from "../argument/words";
import { isActive, useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Explained, Failure, NamingContext } from "../controls/Failure";
import { Tick } from "../controls/Field";
import { Loaded } from "../controls/Loading";
import { When } from "../controls/When";
import { approvalOf } from "../history/Particulars";
import { explain } from "../refusals/words";
import { APPROVALS } from "./approvals";
import { promotable } from "./dependencies";
import { quoted } from "./GroupDialogs";
import { outlookQuery } from "./queries";
import { usePlanning } from "./usePlanning";

export function Approve({ plan }: { plan: Plan }) {
  const secondsLeft = useSecondsUntil(plan.expires_at);
  // Whether it is too late is for the server to say: this machine's clock may be wrong.
  const outlook = useQuery({
    ...outlookQuery(plan.case_id, plan.id),
    refetchInterval: ({ state }) => secondsLeft <= 0 && Boolean(state.data?.can_apply) && 3_000,
  });
  return (
    <>
      <h2>Approval</h2>
      {outlook.data?.can_apply && (
        <p className={secondsLeft < 60 ? "expiry soon" : "expiry"} role="timer">
          <Clock /> Expires in {minutesAndSeconds(Math.max(secondsLeft, 0))}
        </p>
      )}
      <Loaded read={outlook}>
        {(now) =>
          now.can_apply || now.receipt ? (
            <Approvals plan={plan} applied={now.receipt !== null} />
          ) : (
            <Obstacles plan={plan} outlook={now} />
          )
        }
      </Loaded>
    </>
  );
}

function Approvals({ plan, applied }: { plan: Plan; applied: boolean }) {
  const { kase } = useOpenCase();
  const [granted, setGranted] = useState<Approval[]>([]);
  const applying = useMutation({
    mutationFn: () =>
      answer(
        api.POST(`${CASE}/plans/{plan_id}/apply`, {
          params: { path: { case_id: kase.id, plan_id: plan.id } },
          body: { schema_version: 1, plan_digest: plan.plan_digest, granted_approvals: granted },
        }),
      ),
    onSettled: () => refreshCase(kase.id),
  });
  const barred = lacking(kase, "approver");
  const unticked = granted.length < plan.required_approvals.length;
  return (
    <>
      {barred && <p className="muted">{barred} Send this page’s address to an approver.</p>}
      {plan.required_approvals.map((approval) => (
        <Tick
          key={approval}
          label={APPROVALS[approval].label}
          disabled={barred !== null}
          checked={granted.includes(approval)}
          onChange={({ target }) =>
            setGranted(
              target.checked ? [...granted, approval] : granted.filter((a) => a !== approval),
            )
          }
        >
          {APPROVALS[approval].hint}
        </Tick>
      ))}
      <Button
        look="primary"
        reason={barred ?? (unticked ? "Tick every approval first." : null)}
        busy={applying.isPending || applying.isSuccess || applied}
        onClick={() => applying.mutate()}
      >
        Approve and apply
      </Button>
      <Failure error={applying.error} />
    </>
  );
}

/** Why the plan cannot be applied, in place of the approvals, and what can be done instead. */
function Obstacles({ plan, outlook }: { plan: Plan; outlook: Schemas["PlanOutlook"] }) {
  const { kase, groups } = useOpenCase();
  const [named, planning] = [use(NamingContext), usePlanning()];
  const { diagnostics, conflicts, groups_left } = outlook;
  const [first] = diagnostics;
  if (!first) return null;
  const told = explain({ ...first, diagnostics, conflicts }, named);
  // A new plan would meet these two again.
  const outdated = !["independent-approver-required", "draft-conflict"].includes(first.code);
  const left = promotable(groups_left, groups.filter(isActive));
  const again = plan.revert_to
    ? plan.revert_to < kase.accepted_version && { revert_to: plan.revert_to, reason: plan.reason }
    : left.length > 0 && { groups: left.map(({ id }) => id) };
  const without =
    plan.kind === "promotion"
      ? "None of its groups is left to promote."
      : "Start again from the review page.";
  return (
    <>
      <Explained {...told} advice={outdated && !again ? without : told.advice} />
      {outdated && again && (
        <>
          {left.length > 0 && left.length < plan.groups.length && (
            <p>The new plan is of what is left: {listed(quoted(left))}.</p>
          )}
          <Button
            look="primary"
            reason={lacking(kase, "author")}
            busy={planning.isPending}
            onClick={() => planning.mutate(again)}
          >
            Make a new plan
          </Button>
          <Failure error={planning.error} />
        </>
      )}
      <Link className="button" to={`/cases/${kase.id}/review`}>
        Back to the groups
      </Link>
    </>
  );
}

// The button that had the focus has just gone.
const takeFocus = (heading: HTMLElement | null) => heading?.focus();

export function Applied({ entry }: { entry: EntrySummary }) {
  const { kase, groups } = useOpenCase();
  return (
    <>
      <h2 className="applied" tabIndex={-1} ref={takeFocus}>
        <CircleCheck /> Accepted as version {entry.version}
      </h2>
      <p>
        {approvalOf(entry)}, <When at={entry.at} />. The signed receipt is in the{" "}
        <Link to={`/cases/${kase.id}/history`}>history</Link>.
      </p>
      <Link className="button primary" to={`/cases/${kase.id}`}>
        Back to the argument
      </Link>
      {groups.length > 0 && (
        <Link className="button" to={`/cases/${kase.id}/review`}>
          Review what is left
        </Link>
      )}
    </>
  );
}

function useSecondsUntil(time: string): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = window.setInterval(() => setNow(Date.now()), 1000);
    return () => window.clearInterval(timer);
  }, []);
  return Math.ceil((Date.parse(time) - now) / 1000);
}

const minutesAndSeconds = (seconds: number) =>
  `${Math.floor(seconds / 60)} min ${String(seconds % 60).padStart(2, "0")} s`;
