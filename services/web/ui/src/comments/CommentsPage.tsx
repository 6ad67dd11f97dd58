import { useQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import { useState } from "react";

import { useOpenCase } from "../cases/openCase";
import { Empty } from "../controls/Empty";
import { Gradually, Loaded } from "../controls/Loading";
import { Segmented } from "../controls/Segmented";
import { Section, Sheet } from "../shell/Sheet";
import { Composer } from "./Composer";
import { threadsQuery, type Thread } from "./queries";
import { ThreadCard } from "./ThreadCard";
import { useUnsent } from "./unsent";

export function CommentsPage() {
  const threads = useQuery(threadsQuery(useOpenCase().kase.id, {}));
  const { unsent } = useUnsent();
  const [state, setState] = useState<Thread["state"]>("open");
  return (
    <Sheet
      title="Comments"
      lead="Every thread that you can see, oldest first."
      actions={
        <Segmented
          label="Which threads"
          value={state}
          onChange={setState}
          options={[
            { value: "open", label: "Open" },
            { value: "resolved", label: "Resolved" },
          ]}
        />
      }
    >
      <NotSent />
      <Loaded read={threads}>
        {(all) => {
          const listed = all.filter(
            (thread) => thread.state === state || (state === "open" && unsent.has(thread.id)),
          );
          if (!listed.length) {
            return (
              <Empty icon={<MessagesSquare />} title={`No thread is ${state}`}>
                <p>To start one, select an element or a link in the argument.</p>
              </Empty>
            );
          }
          return (
            <div className="discussion">
              <Gradually items={listed} step={50}>
                {(shown) =>
                  shown.map((thread) => (
                    <ThreadCard key={thread.id} thread={thread} besideSubject={false} />
                  ))
                }
              </Gradually>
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
