import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";

import { cache } from "../api/cache";
import { answer, api } from "../api/client";
import { archivedCasesQuery, casesQuery } from "../api/queries";
import type { Case } from "../api/types";
import { DIALECTS, STATES } from "../argument/words";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { Notices } from "../controls/Notices";
import { NeedsYou } from "../inbox/NeedsYou";
import { Section, Sheet } from "../shell/Sheet";
import { TopBar } from "../shell/TopBar";
import { StatusBadge } from "../status/StatusBadge";
import { ImportZone } from "./ImportZone";
import { MEMBER_ROLES } from "./roles";

const REREAD_MS = 15_000;

export function CasesPage() {
  const cases = useQuery({ ...casesQuery, staleTime: 0, refetchInterval: REREAD_MS });
  const archived = useQuery({ ...archivedCasesQuery, staleTime: 0 }).data ?? [];
  const [starting, setStarting] = useState(false);
  const navigate = useNavigate();
  const start = async (value: Values) => {
    const started = await answer(api.POST("/api/v1/cases", { body: { name: value("name") } }));
    void cache.invalidateQueries(casesQuery);
    await navigate(`/cases/${started.id}`);
  };
  return (
    <>
      <title>Your work · Casewright</title>
      <TopBar />
      <Sheet title="Your work">
        <NeedsYou />
        <Section
          title="Cases"
          actions={
            <Button onClick={() => setStarting(true)}>
              <Plus /> Start an empty case
            </Button>
          }
        >
          <ImportZone />
          <Loaded read={cases}>
            {(all) =>
              all.length ? (
                <CaseTable cases={all} />
              ) : (
                <p className="nothing">
                  You have no cases {archived.length ? "in use" : "yet"}. Import one, start one, or
                  ask the admin of a case to add you.
                </p>
              )
            }
          </Loaded>
        </Section>
        {archived.length > 0 && (
          <Section title="Archived" lead="These can be read and exported, and not changed.">
            <CaseTable cases={archived} />
          </Section>
        )}
      </Sheet>
      {starting && (
        <FormDialog
          title="Start an empty case"
          action="Start"
          onSubmit={start}
          onClose={() => setStarting(false)}
        >
          <Field label="Name">
            <input name="name" maxLength={300} required data-autofocus />
          </Field>
        </FormDialog>
      )}
      <Notices />
    </>
  );
}

function CaseTable({ cases }: { cases: Case[] }) {
  return (
    <table className="table">
      <thead>
        <tr>
          <th>Case</th>
          <th>Accepted status</th>
          <th>Pending work</th>
          <th>Accepted</th>
          <th>Your role</th>
        </tr>
      </thead>
      <tbody>
        {cases.map((kase) => (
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
