/** What an empty screen tells this person to do while the case itself has no argument. */
import type { ReactNode } from "react";
import { Link } from "react-router";

import { useStatus, type CaseStatus } from "../status/queries";
import { useOpenCase, type Target } from "./openCase";
import { ARCHIVED, lacking } from "./roles";

interface Props {
  /** The view that the screen draws on. */
  view: Target;
  /** What to say instead, once that view has an argument. */
  children: ReactNode;
}

// Claims in a circle have no top claim, and are an argument all the same.
const hasClaims = ({ counts }: CaseStatus) => Object.values(counts).some(Boolean);

export function FirstStep({ view, children }: Props) {
  const { kase } = useOpenCase();
  const [shown, working] = [useStatus(view), useStatus("working")];
  if (shown.isPending || working.isPending) return null;
  if (!shown.data || hasClaims(shown.data)) return children;
  if (working.data && hasClaims(working.data)) {
    return (
      <>
        <p>So far the argument is only in the working draft. An approver must accept it first.</p>
        <Step to="review">Go to Review</Step>
      </>
    );
  }
  if (lacking(kase, "author")) return <AwaitingArgument />;
  return (
    <>
      <p>The case has no argument yet. Begin with its top goal.</p>
      <Step to="">Begin the argument</Step>
    </>
  );
}

/** For someone who may not write the argument. */
export function AwaitingArgument() {
  const { kase } = useOpenCase();
  if (kase.archived) return <p>{ARCHIVED} An admin can unarchive it in Settings.</p>;
  return (
    <>
      <p>
        {lacking(kase, "viewer")
          ? "An assessor sees the argument once it is accepted. Ask the team when that will be."
          : "No author has begun the argument. To write it yourself, ask an admin for that role."}
      </p>
      <Step to="settings">See the members</Step>
    </>
  );
}

/** Leads to the tab on which the next thing is done. */
export function Step({ to, children }: { to: string; children: ReactNode }) {
  const { kase } = useOpenCase();
  return (
    <Link className="button" to={`/cases/${kase.id}${to && `/${to}`}`}>
      {children}
    </Link>
  );
}
