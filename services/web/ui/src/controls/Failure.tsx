import { CircleAlert } from "lucide-react";
import { createContext, use } from "react";

import { Refusal } from "../api/client";

/** The server's sentences are for programs too, and name things by id. This puts names there. */
export const NamingContext = createContext((sentence: string) => sentence);

/** Why something was refused, and what to do next. */
export function Failure({ error }: { error: unknown }) {
  const named = use(NamingContext);
  if (!error) return null;
  const problem = error instanceof Refusal ? error.problem : null;
  const cause = error instanceof Error ? error.message : "Something went wrong.";
  // The server's advice on these two is about requests, which a person never sees.
  const obvious = ["invalid-operation", "not-found"].includes(problem?.code ?? "");
  return (
    <div className="callout problem" role="alert">
      <CircleAlert />
      <div>
        <p>
          {named(
            cause.replace(/^Operation \d+(?: \(\w+\))?: (.)/, (_, c: string) => c.toUpperCase()),
          )}
        </p>
        {problem && !obvious && <p className="next-action">{named(problem.next_action)}</p>}
      </div>
    </div>
  );
}
