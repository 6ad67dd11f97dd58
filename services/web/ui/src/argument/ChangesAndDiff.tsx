import { useMemo, useState } from "react";

import type { Change } from "../api/types";
import { Gradually } from "../controls/Loading";
import { Segmented } from "../controls/Segmented";
import { ChangeList } from "./ChangeList";

interface Props {
  changes: Change[];
  diff: string;
  linked?: boolean;
}

/** How two versions differ: in the argument, and exactly in the file. */
export function ChangesAndDiff({ changes, diff, linked }: Props) {
  const [shown, setShown] = useState<"argument" | "file">("argument");
  return (
    <div className="card flush">
      <div className="card-head">
        <Segmented
          label="Show the changes"
          value={shown}
          onChange={setShown}
          options={[
            { value: "argument", label: `In the argument (${changes.length.toLocaleString()})` },
            { value: "file", label: "In the file" },
          ]}
        />
      </div>
      {!diff && <p className="nothing">The two files are the same, byte for byte.</p>}
      {diff && shown === "file" && <FileDiff diff={diff} />}
      {diff && shown === "argument" && !changes.length && (
        <p className="nothing">The argument is the same. Only the file differs.</p>
      )}
      {shown === "argument" && <ChangeList changes={changes} linked={linked} />}
    </div>
  );
}

const TONES: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };

function FileDiff({ diff }: { diff: string }) {
  // The first two lines only name the files.
  const lines = useMemo(() => diff.replace(/\n$/, "").split("\n").slice(2), [diff]);
  return (
    <Gradually items={lines} step={2000}>
      {(shown) => (
        <div className="file-diff">
          {shown.map((line, index) => (
            <div key={index} className={TONES[line.charAt(0)]}>
              {line}
            </div>
          ))}
        </div>
      )}
    </Gradually>
  );
}
