import { useQuery } from "@tanstack/react-query";
import { FolderOpen, Plus } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { useMe } from "../account/Session";
import { cache } from "../api/cache";
import { answer, api } from "../api/client";
import { once } from "../api/once";
import { archivedCasesQuery, casesQuery } from "../api/queries";
import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { Field } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { Notices } from "../controls/Notices";
import { HelpLink } from "../help/HelpLink";
import { NeedsYou } from "../inbox/NeedsYou";
import { builtInQuery } from "../registers/queries";
import { Section, Sheet } from "../shell/Sheet";
import { TopBar } from "../shell/TopBar";
import { CaseTable } from "./CaseTable";
import { ImportZone } from "./ImportZone";

const REREAD_MS = 15_000;

export function CasesPage() {
  const cases = useQuery({ ...casesQuery, staleTime: 0, refetchInterval: REREAD_MS });
  const archived = useQuery({ ...archivedCasesQuery, staleTime: 0 }).data ?? [];
  const { username } = useMe();
  const [words, setWords] = useState("");
  const [starting, setStarting] = useState(false);
  const patterns = useQuery({ ...builtInQuery, enabled: starting }).data ?? [];
  const navigate = useNavigate();
  const start = async (value: Values) => {
    const [name, pattern] = [value("name"), value("pattern") || undefined];
    const started = await once(
      ["case", name, pattern],
      (idempotency_key) => () =>
        answer(api.POST("/api/v1/cases", { body: { name, pattern, idempotency_key } })),
    );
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
            <div className="row">
              <input
                type="search"
                aria-label="Search your cases"
                placeholder="Search"
                value={words}
                onChange={({ target }) => setWords(target.value)}
              />
              <Button onClick={() => setStarting(true)}>
                <Plus /> Start a case
              </Button>
            </div>
          }
        >
          <ImportZone />
          <Loaded read={cases}>
            {(all) =>
              all.length ? (
                <CaseTable cases={all} words={words} />
              ) : (
                <Empty
                  icon={<FolderOpen />}
                  title={`You have no cases ${archived.length ? "in use" : "yet"}`}
                >
                  <p>
                    Start one, or import a file above. To join a case that exists, ask its admin to
                    add you as <b>{username}</b>.
                  </p>
                  <div className="row">
                    <Button look="primary" onClick={() => setStarting(true)}>
                      <Plus /> Start a new case
                    </Button>
                    <HelpLink className="button">Follow the tutorial</HelpLink>
                  </div>
                </Empty>
              )
            }
          </Loaded>
        </Section>
        {archived.length > 0 && (
          <Section title="Archived" lead="These can be read and exported, and not changed.">
            <CaseTable cases={archived} words={words} />
          </Section>
        )}
      </Sheet>
      {starting && (
        <FormDialog
          title="Start a case"
          action="Start"
          onSubmit={start}
          onClose={() => setStarting(false)}
        >
          <Field label="Name">
            <input name="name" maxLength={300} required data-autofocus />
          </Field>
          <Field label="Start from" hint="A pattern comes with a top claim to use it under.">
            <select name="pattern">
              <option value="">Nothing</option>
              {patterns.map(({ id, title }) => (
                <option key={id} value={id}>
                  The pattern “{title}”
                </option>
              ))}
            </select>
          </Field>
        </FormDialog>
      )}
      <Notices />
    </>
  );
}
