import { PencilLine } from "lucide-react";

import { languageName } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Copyable } from "../controls/Copyable";
import { Disclosure } from "../controls/Disclosure";
import { TARGETS, whyNotTarget } from "../editing/editor";
import { isSame, useUnsaved, type Rewording } from "../editing/rewordings";

interface Props {
  /** The one whose editor is on the canvas. */
  open: Rewording | null;
  onResume: (rewording: Rewording) => void;
}

export function Unsaved({ open, onResume }: Props) {
  const kase = useOpenCase();
  const { unsaved, keep } = useUnsaved();
  const waiting = unsaved.filter((each) => !(open && isSame(each, open)));
  if (!waiting.length) return null;
  return (
    <section className="unsaved card" aria-label="Unsaved rewordings">
      {waiting.map((each) => (
        <div key={`${each.id} ${each.target} ${each.language ?? ""}`} className="row compact">
          <PencilLine />
          <Disclosure
            summary={`Unsaved rewording of ${each.name}, for the ${TARGETS[each.target].toLowerCase()}${each.language ? `, in ${languageName(each.language)}` : ""}`}
          >
            <Copyable label="Your text" text={each.text} />
          </Disclosure>
          <Button reason={whyNotTarget(kase, each.target)} onClick={() => onResume(each)}>
            Resume
          </Button>
          <Button onClick={() => keep(each, null)}>Discard</Button>
        </div>
      ))}
    </section>
  );
}
