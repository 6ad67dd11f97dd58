import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Group, GroupSummary } from "../api/types";
import { groupIdsIn, groupNaming } from "../argument/naming";
import { useOpenCase } from "../cases/openCase";
import { NamingContext } from "../controls/Failure";
import { Pages, ShowAll } from "../controls/Loading";
import { GroupCard } from "./GroupCard";
import { rejectedQuery, useGroups, wholeGroupQuery } from "./queries";

export function RejectedGroups() {
  // Not kept, or coming back would read again every page that was ever shown.
  const rejected = useInfiniteQuery({ ...rejectedQuery(useOpenCase().kase.id), gcTime: 0 });
  return (
    <Pages read={rejected} empty="No group has been rejected.">
      {(groups) => <Cards groups={groups} />}
    </Pages>
  );
}

const mentionedBy = (group: Group) => [...group.depends_on, ...groupIdsIn(group.reason ?? "")];

function Cards({ groups }: { groups: GroupSummary[] }) {
  const mentioned = useGroups(groups.flatMap(mentionedBy));
  return (
    <div className="stack">
      {groups.map((group) => (
        <Card key={group.id} summary={group} mentioned={mentioned} />
      ))}
    </div>
  );
}

function Card({ summary, mentioned }: { summary: GroupSummary; mentioned: Group[] }) {
  const [asked, setAsked] = useState(false);
  const whole = useQuery({ ...wholeGroupQuery(useOpenCase().kase.id, summary.id), enabled: asked });
  const shown = asked ? whole.data : undefined;
  const alsoMentioned = useGroups(shown ? mentionedBy(shown) : []);
  const among = alsoMentioned.length ? alsoMentioned : mentioned;
  const rest = summary.abridged && !shown && <ShowAll read={whole} onAsk={() => setAsked(true)} />;
  return (
    <NamingContext value={groupNaming(among)}>
      <GroupCard group={shown ?? summary} among={among} rest={rest} />
    </NamingContext>
  );
}
