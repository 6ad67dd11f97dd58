import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Clock } from "lucide-react";
import { useEffect, useState } from "react";
import { Link } from "react-router";

import { refreshCase } from "../api/cache";
import { answer, api } from "../api/client";
import { CASE } from "../api/queries";
import type { Approval, EntrySummary, Plan } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Tick } from "../controls/Field";
import { When } from "../controls/When";
import { approvalOf } from "../history/Particulars";
import { APPROVALS } from "./approvals";
import { usePlanning } from "./usePlanning";

export function Approve({ plan, overtaken }: { plan: Plan; overtaken: boolean }) {
  const { kase } = useOpenCase();
  const [granted, setGranted] = useState<Approval[]>([]);
  const planning = usePlanning();
  const secondsLeft = useSecondsUntil(plan.expires_at);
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
  const dead = overtaken || secondsLeft <= 0 || applying.isError;
  const again = plan.revert_to
    ? { revert_to: plan.revert_to }
    : plan.kind === "promotion" && { groups: plan.groups };

  return (
    <>
      <h2>Approval</h2>
      <p
        className={secondsLeft < 60 ? "expiry soon" : "expiry"}
        role="timer"
        title={plan.expires_at}
      >
        <Clock />{" "}
        {secondsLeft > 0 ? `Expires in ${minutesAndSeconds(secondsLeft)}` : "This plan has expired"}
      </p>
      {overtaken && !applying.isError && (
        <p className="callout advisory">
          The accepted case has moved on to version {kase.accepted_version}, so this plan will be
          refused.
        </p>
      )}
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
      {/* Whether it is too late is for the server to say: this machine's clock may be wrong. */}
      <Button
        look="primary"
        reason={barred ?? (unticked ? "Tick every approval first." : null)}
        busy={applying.isPending || applying.isSuccess}
        onClick={() => applying.mutate()}
      >
        Approve and apply
      </Button>
      <Failure error={planning.error ?? applying.error} />
      {dead && again && !applying.isSuccess && (
        <Button
          reason={lacking(kase, "author")}
          busy={planning.isPending}
          onClick={() => planning.mutate(again)}
        >
          Make a new plan
        </Button>
      )}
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
