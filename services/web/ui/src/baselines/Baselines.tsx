import { Tag } from "lucide-react";
import { Link } from "react-router";

import { refreshCase } from "../api/cache";
import { answer, api } from "../api/client";
import { CASE, inCase } from "../api/queries";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { Gradually, Loaded } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { When } from "../controls/When";
import { Section } from "../shell/Sheet";
import { StatusAt } from "../status/CaseStatus";
import { PackageButton } from "./Package";
import { useBaselines } from "./queries";
import { ReportButton, VersionField } from "./Report";

export function Baselines() {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const baselines = useBaselines();
  const naming = (
    <Button
      reason={lacking(kase, "approver")}
      onClick={() => void ask((close) => <NameBaseline onClose={close} />)}
    >
      <Tag /> Name a baseline…
    </Button>
  );
  return (
    <Section title="Baselines" actions={naming}>
      <Loaded read={baselines}>
        {(all) =>
          all.length ? (
            <Gradually items={all.toReversed()} step={3}>
              {(shown) => (
                <ul className="card flush entries baselines">
                  {shown.map(({ id, name, version, note, author, created_at }) => (
                    <li key={id} aria-label={name}>
                      <div className="entry-head">
                        <bdi>{name}</bdi> <span className="badge">Version {version}</span>
                      </div>
                      <p className="prose" dir="auto">
                        {note}
                      </p>
                      <p className="muted">
                        Named by {author} · <When at={created_at} />
                      </p>
                      <StatusAt moment={{ at_baseline: id }} eager />
                      <div className="row compact">
                        {version < kase.accepted_version && (
                          <Link className="button" to={`?from=${version}`} replace>
                            Changes since
                          </Link>
                        )}
                        <ReportButton version={version} baseline={{ id, name }} />
                        <PackageButton version={version} baseline={{ id, name }} />
                      </div>
                    </li>
                  ))}
                </ul>
              )}
            </Gradually>
          ) : (
            <p className="card nothing">
              None yet. {lacking(kase, "approver") ? "Ask an approver to name" : "Name"} a version,
              and later reports can say what has changed since.
            </p>
          )
        }
      </Loaded>
    </Section>
  );
}

function NameBaseline({ onClose }: { onClose: () => void }) {
  const { kase } = useOpenCase();
  const name = async (value: Values) => {
    const body = { name: value("name"), version: Number(value("version")), note: value("note") };
    await answer(api.POST(`${CASE}/baselines`, { params: inCase(kase.id), body }));
    await refreshCase(kase.id);
  };
  return (
    <FormDialog title="Name a baseline" action="Name it" onSubmit={name} onClose={onClose}>
      <Field label="Name" hint="It can never be changed, removed or given to another version.">
        <input name="name" dir="auto" maxLength={200} autoComplete="off" required data-autofocus />
      </Field>
      <VersionField name="version" defaultValue={kase.accepted_version} />
      <Field label="Note" hint="Optional. Assessors see it.">
        <textarea name="note" dir="auto" />
      </Field>
    </FormDialog>
  );
}
