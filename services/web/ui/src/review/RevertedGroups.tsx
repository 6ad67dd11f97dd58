import { useQuery } from "@tanstack/react-query";

import { historyQuery } from "../api/queries";
import { Author } from "../argument/Badges";
import { useOpenCase } from "../cases/openCase";
import { Loaded } from "../controls/Loading";
import { Section } from "../shell/Sheet";

/** Groups that were once promoted, as the audit log has them. */
export function RevertedGroups({ title, ids }: { title: string; ids: string[] }) {
  const history = useQuery({ ...historyQuery(useOpenCase().kase.id), enabled: ids.length > 0 });
  if (!ids.length) return null;
  return (
    <Section title={title}>
      <Loaded read={history}>
        {(entries) => (
          <ul className="card flush entries">
            {ids.map((id) => {
              const entry = entries.findLast(({ groups }) => groups.some((g) => g.id === id));
              const group = entry?.groups.find((each) => each.id === id);
              return (
                <li key={id} className="minor">
                  <b dir="auto">{group?.title ?? id}</b>
                  {group && (
                    <p className="muted">
                      <Author of={group} /> · accepted in version {entry?.version}
                    </p>
                  )}
                </li>
              );
            })}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
