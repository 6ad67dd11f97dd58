import type { ElementDetail } from "../api/types";
import { When } from "../controls/When";
import { Author } from "./Badges";
import { WordDiff } from "./WordDiff";

/** Who did what to a record, each with the value that it replaced. */
export function Contributions({ entries }: { entries: ElementDetail["provenance"] }) {
  return (
    <ol className="provenance">
      {entries.map((entry, index) => (
        <li key={index}>
          <p>
            <b className="action">{entry.action}</b>{" "}
            {entry.version ? `in version ${entry.version}` : "in the draft"} ·{" "}
            <bdi>{entry.group_title}</bdi>
          </p>
          <p className="muted">
            <Author of={entry} /> · <When at={entry.at} />
          </p>
          {["reworded", "translated", "renamed"].includes(entry.action) && (
            <WordDiff before={entry.before ?? ""} after={entry.after ?? ""} />
          )}
          {entry.action === "changed" && entry.before && (
            <p className="prose replaced" dir="auto">
              <del>{entry.before}</del>
              <ins>{entry.after}</ins>
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}
