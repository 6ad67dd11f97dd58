/** The accepted claims from the evidence up, one at a time. */
import "./assessment.css";

import { useQuery } from "@tanstack/react-query";
import { ClipboardCheck } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link, Navigate, useSearchParams } from "react-router";

import { useMe } from "../account/Session";
import { FirstStep } from "../cases/FirstStep";
import { useOpenCase } from "../cases/openCase";
import { Empty } from "../controls/Empty";
import { Loaded } from "../controls/Loading";
import { Segmented } from "../controls/Segmented";
import { Claim } from "./Claim";
import { walkQuery, type Step, type Tally } from "./queries";
import { useKeys } from "./useKeys";
import { StandingBadge, tallyInWords, VerdictBadge } from "./VerdictBadge";

const QUEUES = { all: "All", open: "To do", lapsed: "Lapsed", against: "Against" };
type Queue = keyof typeof QUEUES;
// On each side of the chosen claim.
const NEAR = 150;

export function AssessmentPage() {
  const read = useQuery(walkQuery(useOpenCase().kase.id));
  return (
    <main className="assessment">
      <Loaded read={read}>{(walk) => <Walk {...walk} />}</Loaded>
    </main>
  );
}

function Walk({ steps, version, tally }: { steps: Step[]; version: number; tally: Tally }) {
  const { kase } = useOpenCase();
  const { username } = useMe();
  const [address, setAddress] = useSearchParams();
  const isAssessor = kase.role === "assessor";
  // An assessor's queues are of their own verdicts, and the team's of everyone's.
  const said = ({ verdicts }: Step) =>
    verdicts.filter((each) => !isAssessor || each.assessor === username);
  const isJudged = (step: Step) => said(step).some(({ state }) => state === "current");
  const tests: Record<Queue, (step: Step) => boolean> = {
    all: () => true,
    open: (step) => !isJudged(step),
    lapsed: (step) => said(step).some(({ state }) => state === "lapsed"),
    against: (step) => step.verdicts.some(({ verdict }) => verdict !== "accepted"),
  };
  const asked = address.get("queue") ?? "";
  const queue = (asked in QUEUES ? asked : "all") as Queue;
  const chosen = steps.find(({ id }) => id === address.get("claim"));
  const listed = steps.filter((step) => step === chosen || tests[queue](step));
  const at = chosen ? listed.indexOf(chosen) : -1;
  const go = (to?: Step) => to && setAddress({ queue, claim: to.id }, { replace: true });
  const nextOpen = () => [...listed.slice(at + 1), ...listed.slice(0, at)].find(tests.open);
  useKeys({
    j: () => go(listed[at + 1]),
    k: () => go(listed[at - 1]),
    n: () => go(nextOpen()),
  });
  const first = listed.find(tests.open) ?? listed[0];
  if (!chosen && first) return <Navigate to={`?queue=${queue}&claim=${first.id}`} replace />;

  const judged = steps.filter(isJudged).length;
  const from = Math.max(0, at - NEAR);
  return (
    <>
      <nav className="walk" aria-label="Claims">
        <header className="stack">
          <div className="section-head">
            <h1>Assessment</h1>
            <Link to="sign-offs">Sign-offs</Link>
          </div>
          <label className="progress">
            <span role="status">
              {isAssessor ? "You have judged" : "Judged:"} {judged.toLocaleString()} of{" "}
              {steps.length.toLocaleString()} claims
            </span>
            <progress value={judged} max={steps.length || 1} />
          </label>
          <small className="muted">
            All assessors, on version {version}: {tallyInWords(tally)}.
          </small>
          <Segmented
            label="Which claims"
            value={queue}
            onChange={(to) => setAddress({ queue: to }, { replace: true })}
            options={Object.entries(QUEUES).map(([value, word]) => ({
              value: value as Queue,
              label:
                value === "all"
                  ? word
                  : `${word} ${steps.filter(tests[value as Queue]).length.toLocaleString()}`,
            }))}
          />
        </header>
        <ol start={from + 1}>
          {listed.slice(from, at + NEAR).map((step) => (
            <Row
              key={step.id}
              step={step}
              own={isAssessor ? said(step) : null}
              isChosen={step === chosen}
              onChoose={() => go(step)}
            />
          ))}
        </ol>
        {listed.length > at + NEAR && <p className="muted nothing">More follow as you go on.</p>}
      </nav>
      {chosen ? (
        <Claim
          key={chosen.id}
          step={chosen}
          latest={version}
          steps={steps}
          onJudged={() => go(queue === "all" || queue === "against" ? listed[at + 1] : nextOpen())}
        />
      ) : (
        <Empty
          icon={<ClipboardCheck />}
          title={steps.length ? "Nothing is in this list" : "There is no claim to assess"}
        >
          {steps.length ? (
            <p>Choose All to see every claim.</p>
          ) : (
            <FirstStep view="accepted">
              <p>Assessors judge the claims of the accepted case, and it has none to judge.</p>
            </FirstStep>
          )}
        </Empty>
      )}
    </>
  );
}

interface RowProps {
  step: Step;
  /** Null for someone who gives no verdicts. */
  own: Step["verdicts"] | null;
  isChosen: boolean;
  onChoose: () => void;
}

function Row({ step, own, isChosen, onChoose }: RowProps) {
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isChosen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isChosen]);
  return (
    <li>
      <button
        ref={row}
        type="button"
        aria-current={isChosen}
        tabIndex={isChosen ? 0 : -1}
        onClick={onChoose}
      >
        <span className="row compact">
          <b dir="auto">{step.name || step.id}</b>
          {own ? (
            own.map((each) => <VerdictBadge key={each.id} {...each} />)
          ) : (
            <StandingBadge {...step} />
          )}
        </span>
        <span className="clipped muted" dir="auto">
          {step.text}
        </span>
      </button>
    </li>
  );
}
