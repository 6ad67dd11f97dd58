import { useQuery } from "@tanstack/react-query";

import { LATEST_PROVENANCE, provenanceQuery } from "../api/queries";
import type { ElementDetail, LinkDetail } from "../api/types";
import { Author } from "../argument/Badges";
import { WordDiff } from "../argument/WordDiff";
import { Disclosure } from "../controls/Disclosure";
import { Gradually, Loaded } from "../controls/Loading";
import { When } from "../controls/When";
import { useLens } from "../workbench/place";
import { Part } from "./Parts";

export function Provenance({ subject }: { subject: ElementDetail | LinkDetail }) {
  return (
    <Part title="Provenance">
      {!subject.provenance.length && <p className="muted">Unchanged since it was imported.</p>}
      <Contributions entries={subject.provenance.toReversed()} />
      {subject.provenance.length === LATEST_PROVENANCE && (
        // It closes when the latest move on, since what is earlier then does too.
        <Disclosure key={JSON.stringify([subject.id, subject.provenance[0]])} summary="Earlier">
          <Earlier id={subject.id} />
        </Disclosure>
      )}
    </Part>
  );
}

function Earlier({ id }: { id: string }) {
  return (
    <Loaded read={useQuery(provenanceQuery(useLens(), id))}>
      {(all) =>
        all.length > LATEST_PROVENANCE ? (
          <Gradually items={all.toReversed().slice(LATEST_PROVENANCE)} step={50}>
            {(shown) => <Contributions entries={shown} />}
          </Gradually>
        ) : (
          <p className="muted">There is nothing earlier.</p>
        )
      }
    </Loaded>
  );
}

function Contributions({ entries }: { entries: ElementDetail["provenance"] }) {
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
        </li>
      ))}
    </ol>
  );
}
