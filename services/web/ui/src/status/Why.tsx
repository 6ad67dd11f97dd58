/** In the inspector: what keeps the selection from being supported, and the way down to it. */
import type { ElementDetail, LinkDetail } from "../api/types";
import { Gradually } from "../controls/Loading";
import type { Editor } from "../editing/editor";
import { Part } from "../inspector/Parts";
import { CauseList } from "./Causes";
import { Remedy } from "./Remedy";
import type { Cause } from "./words";

// As many as the server gives.
const NEAREST = 20;

interface Props {
  subject: ElementDetail | LinkDetail;
  editor: Editor;
}

export function Why({ subject, editor }: Props) {
  const [worst, ...rest] = subject.status_causes;
  if (!worst || subject.change === "removed") return null;
  const isOwn = (cause: Cause) => cause.subject === subject.id;
  // The worst decides the status. Its own come next, since they are what can be mended here.
  const foremost = [worst, ...rest.filter(isOwn)];
  const causes = [...foremost, ...rest.filter((cause) => !isOwn(cause))];
  return (
    <Part title="Why?">
      <Gradually items={causes} step={Math.max(foremost.length, 2)}>
        {(shown) => (
          <CauseList
            causes={shown}
            way={({ path }) => path.slice(1)}
            remedy={(cause) => isOwn(cause) && <Remedy {...{ cause, subject, editor }} />}
          />
        )}
      </Gradually>
      {causes.length >= NEAREST && (
        <p className="muted">It may have more causes than these {NEAREST}.</p>
      )}
    </Part>
  );
}
