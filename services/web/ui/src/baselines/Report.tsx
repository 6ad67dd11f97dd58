import { useQuery } from "@tanstack/react-query";
import { useState, type ComponentProps } from "react";

import { answer, api } from "../api/client";
import { CASE, inCase, overviewQuery } from "../api/queries";
import { languageName } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Choice, Field } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { useAsk } from "../controls/Prompts";
import { useBaselines } from "./queries";

const KEEP_FILE_MS = 60_000;

interface Props {
  version: number;
  /** With one, the report is as it stood when that was named. */
  baseline?: { id: string; name: string };
}

export function ReportButton(props: Props) {
  const ask = useAsk();
  return (
    <Button onClick={() => void ask((close) => <Report {...props} onClose={close} />)}>
      Report…
    </Button>
  );
}

export function VersionField({ hint, ...select }: ComponentProps<"select"> & { hint?: string }) {
  const latest = useOpenCase().kase.accepted_version;
  return (
    <Field label="Version" hint={hint}>
      <select {...select}>
        {Array.from({ length: latest }, (_, index) => latest - index).map((version) => (
          <option key={version} value={version}>
            Version {version} {version === latest && "(latest)"}
          </option>
        ))}
      </select>
    </Field>
  );
}

function Report({ version: of, baseline, onClose }: Props & { onClose: () => void }) {
  const { kase } = useOpenCase();
  const [format, setFormat] = useState<"pdf" | "docx">("pdf");
  const [version, setVersion] = useState(of);
  const [printing, setPrinting] = useState(false);
  const baselines = (useBaselines().data ?? []).filter(
    (each) => each.version <= version && each.id !== baseline?.id,
  );
  const overview = useQuery(overviewQuery({ caseId: kase.id, view: "accepted" }));
  const languages = overview.data?.languages ?? [];

  // Not a plain link: printing takes a while and may be refused, and a link would show neither.
  const download = async (value: Values) => {
    const query = {
      format,
      version,
      at_baseline: baseline?.id,
      baseline: value("baseline") || undefined,
      language: value("language") || undefined,
    };
    setPrinting(true);
    const file = await answer(
      api.GET(`${CASE}/export`, { params: { ...inCase(kase.id), query }, parseAs: "blob" }),
    ).finally(() => setPrinting(false));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${kase.name} report v${version}${baseline ? ` ${baseline.name}` : ""}.${format}`;
    link.click();
    window.setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
  };
  return (
    <FormDialog title="Assessor’s report" action="Download" onSubmit={download} onClose={onClose}>
      <p>
        The status, diagrams, claims, evidence, open challenges, findings and approvals of one
        accepted version. It never holds anything from the working draft.
      </p>
      <Choice
        legend="Format"
        value={format}
        onChange={setFormat}
        options={[
          { value: "pdf", label: "PDF" },
          { value: "docx", label: "Word" },
        ]}
      />
      {baseline ? (
        <p>
          It is of version {version} as it stood when it was named <b dir="auto">{baseline.name}</b>
          , with the status, suspect claims and waivers of that time.
        </p>
      ) : (
        <VersionField
          value={version}
          onChange={({ target }) => setVersion(Number(target.value))}
          hint={
            version < kase.accepted_version
              ? "As it stood when the next version came, with the status, suspect claims and waivers of that time."
              : undefined
          }
        />
      )}
      <Field
        label="Changes since"
        hint={baselines.length ? undefined : "No baseline names this version or an earlier one."}
      >
        <select name="baseline">
          <option value="">Leave out the changes</option>
          {baselines.toReversed().map((each) => (
            <option key={each.id} value={each.id}>
              {each.name} (version {each.version})
            </option>
          ))}
        </select>
      </Field>
      {languages.length > 0 && (
        <Field label="Language">
          <select name="language">
            <option value="">As written</option>
            {languages.map((tag) => (
              <option key={tag} value={tag}>
                {languageName(tag)}
              </option>
            ))}
          </select>
        </Field>
      )}
      {printing && (
        <p className="muted" role="status">
          Writing the report. A large case can take some minutes.
        </p>
      )}
    </FormDialog>
  );
}
