import { counted } from "../argument/words";
import type { Thread } from "../comments/queries";
import { ThreadCard } from "../comments/ThreadCard";
import { useUnsent } from "../comments/unsent";
import { Gradually } from "../controls/Loading";

/** `besides` is the subject that is on the screen already. */
export function OpenThreads({ threads, besides }: { threads: Thread[]; besides?: string }) {
  const { unsent } = useUnsent();
  // Somebody else may resolve a thread while a reply to it is being written.
  const open = threads.filter(({ id, state }) => state === "open" || unsent.has(id));
  if (!open.length) return null;
  return (
    <section className="open-threads" aria-label="Open threads">
      <h4>{counted(open.length, "open thread")}</h4>
      <Gradually items={open} step={5}>
        {(shown) =>
          shown.map((thread) => (
            <ThreadCard
              key={thread.id}
              thread={thread}
              besideSubject={thread.subject_id === besides}
            />
          ))
        }
      </Gradually>
    </section>
  );
}
