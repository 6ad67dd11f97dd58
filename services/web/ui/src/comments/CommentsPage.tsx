import { useInfiniteQuery, useQueries, useQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "react-router";

import { FirstStep, Step } from "../cases/FirstStep";
import { useOpenCase } from "../cases/openCase";
import { Empty } from "../controls/Empty";
import { Loaded, NextPage } from "../controls/Loading";
import { Segmented } from "../controls/Segmented";
import { Section, Sheet } from "../shell/Sheet";
import { Composer } from "./Composer";
import { threadPagesQuery, threadQuery, threadsQuery, type Thread } from "./queries";
import { ThreadCard } from "./ThreadCard";
import { useEver } from "./unread";
import { useUnsent } from "./unsent";

const SOUGHT = { all: "thread", mine: "thread of yours", raised: "nonconformity" };

export function CommentsPage() {
  const { kase } = useOpenCase();
  const { unsent } = useUnsent();
  const [state, setState] = useState<Thread["state"]>("open");
  const [whose, setWhose] = useState<"all" | "mine" | "raised">("all");
  const involving_me = whose === "mine";
  const nonconformity = whose === "raised" || undefined;
  const threads = useInfiniteQuery(
    threadPagesQuery(kase.id, { state, involving_me, nonconformity }),
  );
  const late = useQuery(
    threadsQuery(kase.id, { state: "resolved", unread: true, involving_me, nonconformity }),
  );
  // Beside the open ones: a resolved thread that was replied to, or that a reply is being written
  // in, and the thread that the address names.
  const named = useSearchParams()[0].get("thread");
  const others = [
    ...useEver(late.data?.map(({ id }) => id) ?? []),
    ...[...unsent].flatMap(([id, { subject }]) => (subject ? [] : id)),
    ...(named ? [named] : []),
  ];
  const answering = useQueries({
    queries: state === "open" ? [...new Set(others)].map((id) => threadQuery(kase.id, id)) : [],
  }).flatMap(({ data }) => data ?? []);
  return (
    <Sheet
      title="Comments"
      lead="Every thread that you can see, oldest first."
      actions={
        <>
          <Segmented
            label="Whose threads"
            value={whose}
            onChange={setWhose}
            options={[
              { value: "all", label: "All" },
              { value: "mine", label: "Mine" },
              { value: "raised", label: "Nonconformities" },
            ]}
          />
          <Segmented
            label="Which threads"
            value={state}
            onChange={setState}
            options={[
              { value: "open", label: "Open" },
              { value: "resolved", label: "Resolved" },
            ]}
          />
        </>
      }
    >
      <NotSent />
      <Loaded read={threads}>
        {({ pages }) => {
          const known = [...answering, ...pages.flatMap(({ items }) => items)];
          const listed = [...new Map(known.map((thread) => [thread.id, thread])).values()].sort(
            (a, b) =>
              Number(b.id === named) - Number(a.id === named) ||
              Date.parse(a.created_at) - Date.parse(b.created_at),
          );
          if (!listed.length) {
            return (
              <Empty icon={<MessagesSquare />} title={`No ${SOUGHT[whose]} is ${state}`}>
                <FirstStep view="working">
                  <p>To start one, select an element or a link in the argument.</p>
                  <Step to="">Go to the argument</Step>
                </FirstStep>
              </Empty>
            );
          }
          return (
            <div className="discussion">
              {listed.map((thread) => (
                <ThreadCard key={thread.id} thread={thread} besideSubject={false} />
              ))}
              <NextPage read={threads} />
            </div>
          );
        }}
      </Loaded>
    </Sheet>
  );
}

/** The subject of a half-written comment may have been removed or promoted, and its form with it. */
function NotSent() {
  const { unsent } = useUnsent();
  const [begun] = useState(() =>
    [...unsent.values()].flatMap(({ text, subject }) => (text && subject ? [subject] : [])),
  );
  const subjects = begun.filter(({ id }) => unsent.has(id));
  if (!subjects.length) return null;
  return (
    <Section title="Not sent yet">
      {subjects.map((subject) => (
        <div key={subject.id} className="thread">
          <p>
            <span className="muted">On</span> <b dir="auto">{subject.name}</b>
          </p>
          <Composer subject={subject} />
        </div>
      ))}
    </Section>
  );
}
