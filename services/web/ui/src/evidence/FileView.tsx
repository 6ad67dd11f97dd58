/** A file's content. It is only ever drawn or set as text, so nothing in it runs. */
import { useInfiniteQuery } from "@tanstack/react-query";
import { lazy, Suspense, useState } from "react";

import type { Schemas } from "../api/client";
import type { EvidenceFile } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Gradually, Loaded } from "../controls/Loading";
import { Segmented } from "../controls/Segmented";
import { contentsQuery, fileAddress } from "./queries";
import { MIB, sizeInWords } from "./sizes";

// It is as large as all the rest of the app.
const Pdf = lazy(() => import("./Pdf"));
const LARGEST = { pdf: 256 * MIB, image: 64 * MIB, text: 64 * MIB, junit: 64 * MIB };

interface Props {
  file: EvidenceFile;
  /** For a file of a folder. */
  onOpen: (member: EvidenceFile) => void;
}

export function FileView({ file, onOpen }: Props) {
  const { kase } = useOpenCase();
  const address = fileAddress(kase.id, file.digest);
  if (file.kind === "folder") return <Members file={file} onOpen={onOpen} />;
  if (file.kind === "other" || file.size > LARGEST[file.kind]) {
    const why = file.kind === "other" ? "This kind of file" : "A file of this size";
    return <p className="nothing">{why} cannot be shown here. Download it to open it.</p>;
  }
  if (file.kind === "image") return <Picture address={address} name={file.name} />;
  if (file.kind === "junit") return <Report file={file} />;
  if (file.kind === "text") return <Text file={file} />;
  return (
    <Suspense fallback={<p className="loading">Loading…</p>}>
      <Pdf address={address} />
    </Suspense>
  );
}

function useContents(file: EvidenceFile, tests = false) {
  return useInfiniteQuery(contentsQuery(useOpenCase().kase.id, file.digest, tests));
}

function Picture({ address, name }: { address: string; name: string }) {
  const [failed, setFailed] = useState(false);
  if (failed) return <p className="nothing">The picture is damaged, or could not be loaded.</p>;
  return <img src={address} alt={name} onError={() => setFailed(true)} />;
}

function Text({ file }: { file: EvidenceFile }) {
  const read = useContents(file);
  return (
    <Loaded read={read}>
      {({ pages }) => (
        <>
          <pre dir="auto">{pages.map((page) => page.text).join("") || "The file is empty."}</pre>
          {read.isFetchNextPageError && <Failure error={read.error} />}
          {read.hasNextPage && (
            <div className="more">
              <Button busy={read.isFetching} onClick={() => void read.fetchNextPage()}>
                Show more
              </Button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

function Members({ file, onOpen }: Props) {
  return (
    <Loaded read={useContents(file)}>
      {({ pages }) => (
        <Gradually items={pages[0]?.members ?? []} step={200}>
          {(members) => (
            <table className="table">
              <thead>
                <tr>
                  <th>File</th>
                  <th>Size</th>
                </tr>
              </thead>
              <tbody>
                {members.map((each) => (
                  <tr key={each.path}>
                    <th scope="row">
                      <button
                        type="button"
                        className="text-button"
                        onClick={() => onOpen({ ...each, name: each.path })}
                      >
                        <bdi>{each.path}</bdi>
                      </button>
                    </th>
                    <td>{sizeInWords(each.size)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </Gradually>
      )}
    </Loaded>
  );
}

type TestResult = Schemas["TestCase"]["result"];

const TESTS: Record<TestResult, [word: string, look: string]> = {
  failed: ["Failed", "problem"],
  errored: ["Error", "problem"],
  unknown: ["Not understood", "advisory"],
  skipped: ["Skipped", ""],
  passed: ["Passed", "added"],
};

function TestBadge({ result, count }: { result: TestResult; count?: number }) {
  const [word, look] = TESTS[result];
  return (
    <span className={`badge ${look}`}>
      {word}
      {count !== undefined && `: ${count.toLocaleString()}`}
    </span>
  );
}

function Report({ file }: { file: EvidenceFile }) {
  const [form, setForm] = useState<"tests" | "text">("tests");
  return (
    <div className="stack">
      <Segmented
        label="Show"
        value={form}
        onChange={setForm}
        options={[
          { value: "tests", label: "Tests" },
          { value: "text", label: "XML" },
        ]}
      />
      {form === "text" ? <Text file={file} /> : <Tests file={file} />}
    </div>
  );
}

function Tests({ file }: { file: EvidenceFile }) {
  return (
    <Loaded read={useContents(file, true)}>
      {({ pages }) => {
        const { counts = {}, cases = [], doubts = [] } = pages[0]?.tests ?? {};
        const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
        return (
          <>
            <p className="row compact">
              {(Object.keys(TESTS) as TestResult[])
                .filter((result) => counts[result])
                .map((result) => (
                  <TestBadge key={result} result={result} count={counts[result]} />
                ))}
              <span className="muted">
                {total ? "In the whole report. A criterion may count only some." : "No tests."}
              </span>
            </p>
            {doubts.slice(0, 5).map((doubt, index) => (
              <p key={index} className="callout advisory">
                {doubt}
              </p>
            ))}
            <ul className="tests">
              {cases.map((test, index) => (
                <li key={index}>
                  <TestBadge result={test.result} />
                  <div>
                    <bdi className="muted">{test.classname && `${test.classname}.`}</bdi>
                    <bdi>{test.name}</bdi>
                    {test.message && <pre dir="auto">{test.message}</pre>}
                  </div>
                </li>
              ))}
            </ul>
            {total > cases.length && (
              <p className="muted">
                These are the worst {cases.length.toLocaleString()}. The XML has them all.
              </p>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
