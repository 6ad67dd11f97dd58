/** What a group asks for, step by step. A group outside the draft has no changes to show but these. */
import { useInfiniteQuery } from "@tanstack/react-query";

import { operationsQuery } from "../api/queries";
import type { Group } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { Pages } from "../controls/Loading";
import { operationInWords } from "./operations";

export function GroupOperations({ group }: { group: Group }) {
  const operations = useInfiniteQuery(operationsQuery(useOpenCase().kase.id, group));
  return (
    <Pages read={operations} empty="It holds nothing.">
      {(items) => (
        <ol className="changes">
          {items.map(operationInWords).map(({ verb, subject, facts }, index) => (
            <li key={index}>
              <p>
                {verb} <b>{subject}</b>
              </p>
              {facts.length > 0 && (
                <dl className="facts">
                  {facts.map(([label, value]) => (
                    <div key={label}>
                      <dt>{label}</dt>
                      <dd className="prose" dir="auto">
                        {value || <i className="muted">Cleared</i>}
                      </dd>
                    </div>
                  ))}
                </dl>
              )}
            </li>
          ))}
        </ol>
      )}
    </Pages>
  );
}
