import { CircleAlert } from "lucide-react";
import { createContext, use, type ReactNode } from "react";

import { Refusal } from "../api/client";
import { explain, type Explanation } from "../refusals/words";

/** The server's sentences are for programs too, and name things by id. This puts names there. */
export const NamingContext = createContext((sentence: string) => sentence);

/** Why something was refused, and what to do next. */
export function Failure({ error }: { error: unknown }) {
  const named = use(NamingContext);
  if (!error) return null;
  if (error instanceof Refusal) return <Explained {...explain(error.problem, named)} />;
  const cause = error instanceof Error ? named(error.message) : "Something went wrong.";
  return <Explained causes={[cause]} advice={null} />;
}

/** The children are the ways out. */
export function Explained({ causes, advice, children }: Explanation & { children?: ReactNode }) {
  return (
    <div className="callout problem" role="alert">
      <CircleAlert />
      <div>
        {causes.map((cause, index) => (
          <p key={index}>{cause}</p>
        ))}
        {advice && <p className="next-action">{advice}</p>}
        {children}
      </div>
    </div>
  );
}
