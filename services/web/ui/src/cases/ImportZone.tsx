import { CircleHelp, Upload } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Link, useNavigate } from "react-router";

import { cache } from "../api/cache";
import { refusedWith } from "../api/client";
import { once } from "../api/once";
import { casesQuery } from "../api/queries";
import type { Case } from "../api/types";
import { upload } from "../api/upload";
import { counted } from "../argument/words";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { FileButton } from "../controls/FileButton";
import { Warnings } from "../controls/Warnings";
import { casesOf, useDropped } from "./dropped";

interface Import {
  names: string;
  /** The part that has been uploaded. Undefined while it waits for its turn. */
  sent?: number;
  kase?: Case;
  error?: unknown;
  /** Sends it again, saying which way its links run. */
  retry?: (direction: string) => void;
}

const DIRECTIONS = {
  "child-first": "Each link’s source supports its target",
  "parent-first": "Each link’s source is supported by its target",
};

/** Imports go one after another, and each keeps its outcome on the page. */
export function ImportZone() {
  const navigate = useNavigate();
  const [name, setName] = useState("");
  const [imports, setImports] = useState<Import[]>([]);
  const queue = useRef({ last: Promise.resolve(), count: 0 });
  const zone = useRef<HTMLDivElement>(null);

  function enqueue(files: File[], name: string, direction = "", at = queue.current.count++) {
    const names = files.map((file) => file.name).join(", ");
    const note = (change: Omit<Import, "names">) =>
      setImports((all) => Object.assign([...all], { [at]: { names, ...change } }));
    const given = { ...(name && { name }), ...(direction && { direction }) };
    const what = ["import", given, files.map((file) => [file.name, file.size, file.lastModified])];
    const retry = (chosen: string) => enqueue(files, name, chosen, at);
    const send = (idempotency_key: string) => () =>
      upload<Case>("/api/v1/cases", files, {
        fields: { idempotency_key, ...given },
        onProgress: (sent) => note({ sent }),
      });
    note({});
    queue.current.last = queue.current.last.then(async () => {
      note({ sent: 0 });
      await once(what, send).then(
        (kase) => note({ kase }),
        (error: unknown) => note({ error, retry }),
      );
      await cache.invalidateQueries(casesQuery);
    });
  }

  function begin(cases: File[][]) {
    for (const files of cases) enqueue(files, cases.length === 1 ? name.trim() : "");
    if (cases.length === 1) setName("");
  }

  const dragging = useDropped((cases) => {
    zone.current?.scrollIntoView({ block: "center" });
    cases.then(begin, (error: unknown) => {
      const at = queue.current.count++;
      setImports((all) => Object.assign([...all], { [at]: { names: "", error } }));
    });
  });
  // Going there would hide how any other import ended.
  const last = imports.at(-1)?.kase;
  const isAlone = imports.length === 1;
  const opened = last && isAlone && !last.warnings.length ? last.id : null;
  useEffect(() => {
    if (opened) void navigate(`/cases/${opened}`);
  }, [opened, navigate]);

  return (
    <>
      <div ref={zone} className={dragging ? "drop-zone over" : "drop-zone"}>
        <Upload />
        <div>
          <strong>Drop a file or a folder here to import it</strong>
          <p className="muted">
            SACM, LTAC, TEA, gsn2x or a spreadsheet. Drop the modules of a gsn2x case together.
          </p>
        </div>
        <input
          aria-label="Name of the imported case"
          placeholder="Name (optional)"
          maxLength={300}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <FileButton look="primary" multiple onFiles={(files) => begin(casesOf(files))}>
          Choose files…
        </FileButton>
      </div>
      {imports.map((each, at) => <Outcome key={at} {...each} />).reverse()}
    </>
  );
}

function DirectionQuestion({ why, onAnswer }: { why: string; onAnswer: Import["retry"] }) {
  return (
    <div className="callout advisory">
      <CircleHelp />
      <div className="stack">
        <div role="alert">
          <strong>Which way do the file’s links run?</strong>
          <p>{why}</p>
          <p>
            The first answer is the standard’s. If the argument comes out upside down, import it
            again with the other.
          </p>
        </div>
        <div className="row" role="group" aria-label="Which way the links run">
          {Object.entries(DIRECTIONS).map(([direction, label]) => (
            <Button key={direction} onClick={() => onAnswer?.(direction)}>
              {label}
            </Button>
          ))}
        </div>
      </div>
    </div>
  );
}

function Outcome({ names, sent, kase, error, retry }: Import) {
  if (error) {
    if (refusedWith(error, "unreadable-file") && "needs" in error.problem) {
      return <DirectionQuestion why={error.problem.detail} onAnswer={retry} />;
    }
    return (
      <div className="stack">
        {names && <strong>{names}</strong>}
        <Failure error={error} />
      </div>
    );
  }
  if (!kase) {
    const doing =
      sent === undefined ? "Waiting to import" : sent < 1 ? "Uploading" : "Reading and checking";
    return (
      <div className="row" role="status">
        <strong>
          {doing} {names}…
        </strong>
        <progress aria-label="Import" value={sent === 1 ? undefined : (sent ?? 0)} />
      </div>
    );
  }
  const { warnings } = kase;
  return (
    <div className="stack" role="status">
      <Warnings
        title={`${kase.name} was imported with ${counted(warnings.length, "warning")}`}
        warnings={warnings}
      />
      <div className="row">
        {!warnings.length && <strong>{kase.name} was imported.</strong>}
        <Link className="button primary" to={`/cases/${kase.id}`}>
          Open the case
        </Link>
      </div>
    </div>
  );
}
