import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";

import { MarkBadge } from "../argument/Badges";
import { CanvasLink } from "../argument/ElementLink";
import { counted, nameOf } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Disclosure } from "../controls/Disclosure";
import { Pages } from "../controls/Loading";
import { notifyFailure } from "../controls/Notices";
import { useAsk } from "../controls/Prompts";
import { StatusBadge } from "../status/StatusBadge";
import { isArgued } from "../status/words";
import { CoverageBadge } from "./CoverageBadge";
import { rowsQuery, type Register, type Row } from "./queries";
import { Exclude, Tie, useRowEdits } from "./RowDialogs";

const CELLS_SHOWN = 4;
const MOST_AT_ONCE = 1_000;

interface Props {
  register: Register;
  sifting: Parameters<typeof rowsQuery>[2];
  /** Why the rows cannot be edited. */
  reason: string | null;
}

export function Matrix({ register, sifting, reason }: Props) {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const { name } = register;
  const read = useInfiniteQuery({
    ...rowsQuery(kase.id, name, sifting),
    placeholderData: keepPreviousData,
  });
  const send = useRowEdits(Math.min(...(read.data?.pages ?? []).map((p) => p.working_revision)));
  const about = { register: name, send };
  const exclude = (keys: string[]) =>
    void ask((close) => <Exclude {...about} keys={keys} onClose={close} />);
  const isSifted = Object.entries(sifting).some(([field, value]) => value && field !== "view");

  const actions = ({ key, coverage, exclusion, change }: Row) =>
    change !== "removed" && (
      <div className="row compact">
        <Button
          aria-label={`Trace ${key}`}
          reason={reason}
          onClick={() => void ask((close) => <Tie {...about} row={key} onClose={close} />)}
        >
          Trace…
        </Button>
        {coverage === "uncovered" && (
          <Button aria-label={`Exclude ${key}`} reason={reason} onClick={() => exclude([key])}>
            Exclude…
          </Button>
        )}
        {exclusion && (
          <Button
            aria-label={`Include ${key}`}
            reason={reason}
            onClick={() =>
              void send(`Include ${key}`, { type: "IncludeRow", register: name, key }).catch(
                notifyFailure,
              )
            }
          >
            Include
          </Button>
        )}
      </div>
    );

  return (
    <Pages read={read} empty={isSifted ? "No row matches." : "The register has no rows."}>
      {(rows) => {
        const gaps = rows.filter((r) => r.coverage === "uncovered" && r.change !== "removed");
        return (
          <>
            <table className="table matrix" aria-label={`Coverage of ${name}`}>
              <thead>
                <tr>
                  <th>{register.key}</th>
                  <th>It says</th>
                  <th>Argued by</th>
                  <th>Coverage</th>
                  <th>
                    <span className="unseen">Actions</span>
                  </th>
                </tr>
              </thead>
              <tbody>
                {rows.map((row) => (
                  <tr key={row.id} className={row.change ?? undefined}>
                    <th scope="row" dir="auto">
                      {row.key} <MarkBadge mark={row.change} compact />
                    </th>
                    <td>
                      <Cells row={row} register={register} />
                    </td>
                    <td>
                      <Argued row={row} />
                    </td>
                    <td>{row.change !== "removed" && <CoverageBadge coverage={row.coverage} />}</td>
                    <td>{actions(row)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
            {sifting.query &&
              !read.isPlaceholderData &&
              gaps.length > 1 &&
              gaps.length <= MOST_AT_ONCE && (
                <div className="more">
                  <Button reason={reason} onClick={() => exclude(gaps.map(({ key }) => key))}>
                    Exclude the {counted(gaps.length, "uncovered row")} above…
                  </Button>
                </div>
              )}
          </>
        );
      }}
    </Pages>
  );
}

function Cells({ row, register }: { row: Row; register: Register }) {
  const said = register.columns.filter((column) => column !== register.key && row.cells[column]);
  const facts = (columns: string[]) => (
    <dl className="cells">
      {columns.map((column) => (
        <div key={column}>
          <dt>{column}</dt>
          <dd dir="auto">{row.cells[column]}</dd>
        </div>
      ))}
    </dl>
  );
  const rest = said.slice(CELLS_SHOWN);
  if (rest.length < 4) return facts(said);
  return (
    <>
      {facts(said.slice(0, CELLS_SHOWN))}
      <Disclosure summary={counted(rest.length, "more column")}>{facts(rest)}</Disclosure>
    </>
  );
}

function Argued({ row: { elements, element_count, exclusion } }: { row: Row }) {
  return (
    <div className="argued">
      {elements.map((each) => (
        <p key={each.id}>
          <CanvasLink to={{ id: each.id, kind: "element" }} className="chip">
            {nameOf(each)}
          </CanvasLink>{" "}
          {elements.length > 1 && (
            <StatusBadge status={each.status} size="glyph" argued={isArgued(each.role)} />
          )}{" "}
          <bdi>{each.text}</bdi>
        </p>
      ))}
      {element_count > elements.length && (
        <p className="muted">And {counted(element_count - elements.length, "other")}.</p>
      )}
      {exclusion && (
        <p className="muted" dir="auto">
          Excluded because: {exclusion}
        </p>
      )}
    </div>
  );
}
