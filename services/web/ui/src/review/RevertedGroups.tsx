import { Author } from "../argument/Badges";
import { Section } from "../shell/Sheet";
import { useGroups } from "./queries";

/** Groups that were once promoted. */
export function RevertedGroups({ title, ids }: { title: string; ids: string[] }) {
  const groups = new Map(useGroups(ids).map((group) => [group.id, group]));
  if (!ids.length) return null;
  return (
    <Section title={title}>
      <ul className="card flush entries">
        {ids.map((id) => {
          const group = groups.get(id);
          return (
            <li key={id} className="minor">
              <b dir="auto">{group?.title ?? id}</b>
              {group && (
                <p className="muted">
                  <Author of={group} />
                  {group.promoted_in && ` · accepted in version ${group.promoted_in}`}
                </p>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
