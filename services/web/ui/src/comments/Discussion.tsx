/** The threads beside what they are about. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { ElementDetail, Group, LinkDetail } from "../api/types";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Disclosure } from "../controls/Disclosure";
import { Loaded } from "../controls/Loading";
import { Part } from "../inspector/Parts";
import { useLens } from "../workbench/place";
import { Composer } from "./Composer";
import { openSubjectsQuery, threadsQuery, unreadCountQuery } from "./queries";
import { ThreadCard } from "./ThreadCard";
import { useEver } from "./unread";
import { useUnsent, type Subject } from "./unsent";

export function CommentsPart(props: { subject: ElementDetail | LinkDetail; name: string }) {
  const { subject } = props;
  const { id, change, description } = subject;
  const { language } = useLens();
  const text =
    "ends" in subject ? subject.ends.find((end) => end.id === subject.child)?.text : subject.text;
  // What the draft removes is shown as accepted has it.
  const view = subject.view === "accepted" || change === "removed" ? "accepted" : "working";
  const read = { view, seen: { text: text ?? "", description, language } } as const;
  return (
    <Part title="Comments">
      <Discussion subject={{ id, name: props.name, teamOnly: change === "added", read }} />
    </Part>
  );
}

/** Opened, it also has the threads on what the group touches. */
export function GroupComments({ group: { id, title } }: { group: Group }) {
  const { unsent } = useUnsent();
  const summary = (
    <>
      Comments <OpenThreadCount on={id} />
    </>
  );
  return (
    <Disclosure summary={summary} startsOpen={unsent.has(id)}>
      <Discussion subject={{ id, name: title, teamOnly: true }} ofGroup />
    </Disclosure>
  );
}

export function OpenThreadCount({ on }: { on?: string }) {
  const caseId = useOpenCase().kase.id;
  const open = useQuery(openSubjectsQuery(caseId)).data ?? [];
  const unread = useQuery({ ...unreadCountQuery(caseId), enabled: !on }).data;
  if (!on && unread) {
    return (
      <span
        className="count unread"
        title={counted(unread, "thread with news", "threads with news")}
      >
        {unread.toLocaleString()} new
      </span>
    );
  }
  const count = open.filter((subject) => !on || subject === on).length;
  if (!count) return null;
  return (
    <span className="count" title={counted(count, "open thread")}>
      {count.toLocaleString()}
      {on && " on this group"}
    </span>
  );
}

export function Discussion({ subject, ofGroup }: { subject: Subject; ofGroup?: boolean }) {
  const filter = ofGroup ? { group_id: subject.id } : { subject_id: subject.id };
  const threads = useQuery(threadsQuery(useOpenCase().kase.id, filter));
  const { unsent } = useUnsent();
  const [withResolved, setWithResolved] = useState(false);
  const news = useEver(
    threads.data?.flatMap(({ id, state, unread }) =>
      state === "resolved" && unread.length ? id : [],
    ) ?? [],
  );
  const resolved = threads.data?.filter(({ state }) => state === "resolved").length ?? 0;
  return (
    <div className="discussion">
      <Loaded read={threads}>
        {(all) =>
          all
            // Somebody else may resolve a thread while a reply to it is being written.
            .filter(
              ({ id, state }) => withResolved || state === "open" || unsent.has(id) || news.has(id),
            )
            .map((thread) => (
              <ThreadCard
                key={thread.id}
                thread={thread}
                besideSubject={thread.subject_id === subject.id}
              />
            ))
        }
      </Loaded>
      <Composer subject={subject}>
        {resolved > 0 && (
          <Button look="quiet" onClick={() => setWithResolved(!withResolved)}>
            {withResolved ? "Hide" : "Show"} {resolved.toLocaleString()} resolved
          </Button>
        )}
      </Composer>
    </div>
  );
}
