import { useInfiniteQuery } from "@tanstack/react-query";
import { GitMerge } from "lucide-react";
import { use, type ReactNode } from "react";

import { useMe } from "../account/Session";
import { SuggestedBy } from "../ai/RunParts";
import { changesQuery, operationsQuery } from "../api/queries";
import type { Finding, Group } from "../api/types";
import { Author, StateBadge } from "../argument/Badges";
import { ChangeList } from "../argument/ChangeList";
import { FindingList } from "../argument/FindingList";
import { counted } from "../argument/words";
import { isActive, useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { GroupComments } from "../comments/Discussion";
import { Button } from "../controls/Button";
import { Disclosure } from "../controls/Disclosure";
import { NamingContext } from "../controls/Failure";
import { Pages } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { When } from "../controls/When";
import { RejectGroup, RestoreGroup, SubmitGroup } from "./GroupDialogs";

interface Props {
  group: Group;
  /** The groups that it may depend on. */
  among: Group[];
  findings?: Finding[];
  /** What chooses it for promotion. */
  chooser?: ReactNode;
  startsOpen?: boolean;
  /** What leads to the whole of a group that is abridged. */
  rest?: ReactNode;
}

export function GroupCard({ group, among, findings = [], chooser, startsOpen, rest }: Props) {
  const problems = findings.filter((finding) => finding.severity === "problem");
  const advisories = findings.filter((finding) => finding.severity !== "problem");
  const operations = counted(group.operation_count, "operation");
  return (
    <article className="card flush group" aria-label={group.title}>
      <header className="card-head">
        {chooser}
        <GroupHeading group={group} />
        <Decisions group={group} />
      </header>
      <GroupStory group={group} among={among} />
      {rest}
      <FindingList findings={problems} linked waivable />
      {advisories.length > 0 && (
        <Disclosure summary={counted(advisories.length, "advisory", "advisories")}>
          <FindingList findings={advisories} linked waivable />
        </Disclosure>
      )}
      {isActive(group) ? (
        <Disclosure summary={`Changes, from ${operations}`} startsOpen={startsOpen}>
          <GroupChanges group={group} />
        </Disclosure>
      ) : (
        <Disclosure summary={operations}>
          <GroupOperations group={group} />
        </Disclosure>
      )}
      <GroupComments group={group} />
    </article>
  );
}

export function GroupHeading({ group }: { group: Group }) {
  return (
    <div className="group-heading">
      <h3>
        <bdi>{group.title}</bdi> <StateBadge state={group.state} />
      </h3>
      <p className="muted">
        <Author of={group} /> · <When at={group.updated_at} />
      </p>
    </div>
  );
}

export function GroupStory({ group, among }: { group: Group; among: Group[] }) {
  const named = use(NamingContext);
  const needed = among.filter((other) => group.depends_on.includes(other.id));
  if (!(group.summary || group.rationale || group.reason || needed.length)) return null;
  return (
    <div className="group-story">
      {group.review_id && <SuggestedBy group={group} runId={group.review_id} />}
      {[!group.review_id && group.summary, group.rationale].map(
        (text, index) =>
          text && (
            <p key={index} className="prose" dir="auto">
              {text}
            </p>
          ),
      )}
      {group.reason && <p className="callout advisory prose">{named(group.reason)}</p>}
      {needed.map((other) => (
        <p key={other.id} className="dependency">
          <GitMerge />
          <span>
            Needs <b>{other.title}</b>: it{" "}
            {named(
              (group.dependency_reasons[other.id] ?? "builds on it").replaceAll(
                `group ${other.id}`,
                "that group",
              ),
            )}
            .
          </span>
        </p>
      ))}
    </div>
  );
}

function Decisions({ group }: { group: Group }) {
  const { kase, groups } = useOpenCase();
  const ask = useAsk();
  const mine = group.author === useMe().username;
  const others = lacking(kase, "approver") && "Only its author or an approver decides this.";
  const reason = lacking(kase, "author") ?? (mine ? null : others);
  return (
    <div className="row">
      {group.state === "building" && (
        <Button
          reason={reason ?? (group.operation_count ? null : "It holds nothing yet.")}
          onClick={() => void ask((close) => <SubmitGroup group={group} onClose={close} />)}
        >
          Submit…
        </Button>
      )}
      {!isActive(group) && (
        <Button
          reason={reason}
          onClick={() => void ask((close) => <RestoreGroup group={group} onClose={close} />)}
        >
          Restore…
        </Button>
      )}
      {group.state !== "rejected" && (
        <Button
          reason={reason}
          onClick={() =>
            void ask((close) => <RejectGroup group={group} groups={groups} onClose={close} />)
          }
        >
          Reject…
        </Button>
      )}
    </div>
  );
}

function GroupChanges({ group }: { group: Group }) {
  const changes = useInfiniteQuery(changesQuery(useOpenCase().kase.id, group.id));
  return (
    <Pages read={changes} empty="It leaves the argument as it is.">
      {(items) => <ChangeList changes={items} linked />}
    </Pages>
  );
}

/** An inactive group has no changes to show, only what it asks for. */
function GroupOperations({ group }: { group: Group }) {
  const operations = useInfiniteQuery(operationsQuery(useOpenCase().kase.id, group.id));
  return (
    <Pages read={operations} empty="It holds nothing.">
      {(items) => (
        <ol className="changes">
          {items.map((operation, index) => {
            const said = (key: string) =>
              typeof operation[key] === "string" ? operation[key] : "";
            const verb = said("type").replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
            const subject = said("element") || said("child") || said("created");
            return (
              <li key={index}>
                <div className="change-head">
                  {verb} {subject} {said("parent") && `under ${said("parent")}`}
                </div>
                <p className="prose" dir="auto">
                  {said("text") || said("name") || said("role") || said("reason")}
                </p>
              </li>
            );
          })}
        </ol>
      )}
    </Pages>
  );
}
