import { ArrowDown, ArrowUp } from "lucide-react";
import { Link } from "react-router";

import type { Case } from "../api/types";
import { DIALECTS, STATES } from "../argument/words";
import { kept, useKept } from "../controls/kept";
import { StatusBadge } from "../status/StatusBadge";
import { MEMBER_ROLES } from "./roles";

// A status that could not be had is not taken for a good one.
const WORST_FIRST = [null, "defeated", "undermined", "in_doubt", "incomplete", "supported"];
const ROLES = Object.keys(MEMBER_ROLES);
const pending = (kase: Case) => Object.values(kase.pending).reduce((sum, each) => sum + each, 0);
const worst = (kase: Case) => WORST_FIRST.indexOf(kase.status ?? null);

const COLUMNS = {
  Case: (a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }),
  "Accepted status": (a, b) => worst(a) - worst(b),
  "Pending work": (a, b) => pending(b) - pending(a),
  Accepted: (a, b) => b.accepted_version - a.accepted_version,
  "Your role": (a, b) => ROLES.indexOf(b.role) - ROLES.indexOf(a.role),
} satisfies Record<string, (a: Case, b: Case) => number>;
type Column = keyof typeof COLUMNS;

const order = kept<{ by: Column; reversed: boolean }>("order of cases");

export function CaseTable({ cases, words }: { cases: Case[]; words: string }) {
  const { by, reversed } = useKept(order) ?? { by: "Case", reversed: false };
  const sought = words.toLowerCase().split(" ");
  const shown = cases
    .filter(({ name }) => sought.every((word) => name.toLowerCase().includes(word)))
    .sort((a, b) => COLUMNS[by](a, b) * (reversed ? -1 : 1));
  if (!shown.length) return <p className="nothing">No name holds those words.</p>;
  return (
    <table className="table">
      <thead>
        <tr>
          {(Object.keys(COLUMNS) as Column[]).map((column) => (
            <th
              key={column}
              aria-sort={column === by ? (reversed ? "descending" : "ascending") : undefined}
            >
              <button
                type="button"
                className="sorter"
                onClick={() => order.set({ by: column, reversed: column === by && !reversed })}
              >
                {column} {column === by && (reversed ? <ArrowUp /> : <ArrowDown />)}
              </button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {shown.map((kase) => (
          <tr key={kase.id}>
            <th scope="row">
              <Link to={`/cases/${kase.id}`}>{kase.name}</Link>
              <small>{DIALECTS[kase.dialect]}</small>
            </th>
            <td>
              <Link to={`/cases/${kase.id}/status`}>
                <StatusBadge status={kase.status} />
              </Link>
            </td>
            <td>
              <Pending kase={kase} />
            </td>
            <td className="whole">Version {kase.accepted_version}</td>
            <td className="whole">{MEMBER_ROLES[kase.role]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Pending({ kase }: { kase: Case }) {
  const states = (["ready", "building", "needs_attention"] as const).filter((s) => kase.pending[s]);
  if (!states.length)
    return <span className="muted">{kase.role === "assessor" ? "—" : "None"}</span>;
  return (
    <Link className="row plain" to={`/cases/${kase.id}/review`}>
      {states.map((state) => (
        <span key={state} className={`badge ${state}`}>
          {kase.pending[state]} {STATES[state].toLowerCase()}
        </span>
      ))}
    </Link>
  );
}
