import { useQuery } from "@tanstack/react-query";

import { LATEST_PROVENANCE, provenanceQuery } from "../api/queries";
import type { ElementDetail, LinkDetail } from "../api/types";
import { Contributions } from "../argument/Contributions";
import { Disclosure } from "../controls/Disclosure";
import { Gradually, Loaded } from "../controls/Loading";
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
