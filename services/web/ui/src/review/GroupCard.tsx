import { useQuery } from "@tanstack/react-query";
import { Swords } from "lucide-react";
import { use, type ReactNode } from "react";

import type { Finding, Group } from "../api/types";
import { selectionOf } from "../argument/ChangeList";
import { counted, listed } from "../argument/words";
import { isActive, isApplied, useOpenCase } from "../cases/openCase";
import { GroupComments } from "../comments/Discussion";
import { threadsQuery } from "../comments/queries";
import { Disclosure } from "../controls/Disclosure";
import { NamingContext } from "../controls/Failure";
import { Loaded } from "../controls/Loading";
import { CardBody } from "./CardBody";
import { GroupActions } from "./GroupActions";
import { GroupOperations } from "./GroupOperations";
import { GroupHeading, GroupStory } from "./GroupStory";
import { useNearScreen } from "./onScreen";
import { OpenThreads } from "./OpenThreads";
import { useCard } from "./useCard";

interface Props {
  group: Group;
  /** The groups that it may depend on. */
  among: Group[];
  /** The working view's new findings, and those of them that are conflicts between groups. */
  findings?: { all: Finding[]; conflicts: Finding[] };
  /** What chooses it for promotion. */
  chooser?: ReactNode;
  /** What leads to the whole of a group that is abridged. */
  rest?: ReactNode;
}

export function GroupCard({ group, among, findings, chooser, rest }: Props) {
  const { kase, draftError } = useOpenCase();
  const [near, watch] = useNearScreen();
  const hasCard = isApplied(group) && !draftError;
  const card = useCard(group, hasCard && near);
  const threads = useQuery({
    ...threadsQuery(kase.id, { group_id: group.id }),
    enabled: near && isActive(group),
  });
  const first = card.data?.changes.find((change) => change.own && change.after);
  // What the group was before must not pass for what it is, while its new card is on the way.
  const outdated = card.data !== undefined && card.data.working_revision < group.revision;
  return (
    <article className="card flush group" aria-label={group.title} ref={watch}>
      <header className="card-head">
        {chooser}
        <GroupHeading group={group} />
        <GroupActions group={group} start={first ? selectionOf(first) : null} />
      </header>
      <GroupStory group={group} among={among} />
      {rest}
      <Rivals group={group} conflicts={findings?.conflicts ?? []} />
      {hasCard ? (
        <div className="card-body" aria-busy={outdated || card.isPending} inert={outdated}>
          {(near || card.data) && (
            <Loaded read={card}>
              {(read) => <CardBody group={group} card={read} working={findings?.all ?? []} />}
            </Loaded>
          )}
        </div>
      ) : (
        <Disclosure summary={counted(group.operation_count, "edit")}>
          <GroupOperations group={group} />
        </Disclosure>
      )}
      {near && isActive(group) && threads.error && <Loaded read={threads}>{() => null}</Loaded>}
      <OpenThreads threads={threads.data ?? []} besides={group.id} />
      <GroupComments group={group} />
    </article>
  );
}

function Rivals({ group, conflicts }: { group: Group; conflicts: Finding[] }) {
  const named = use(NamingContext);
  const own = conflicts.filter(({ groups }) => groups.includes(group.id));
  const others = new Set(own.flatMap(({ groups }) => groups).filter((id) => id !== group.id));
  if (!own.length) return null;
  return (
    <p className="rivals">
      <Swords /> It has {counted(own.length, "conflict")} with {listed([...others].map(named))},
      listed at the top of this page.
    </p>
  );
}
