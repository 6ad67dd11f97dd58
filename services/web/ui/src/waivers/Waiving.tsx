import { useMe } from "../account/Session";
import { refreshCase } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { CASE, inCase } from "../api/queries";
import type { Finding } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Field } from "../controls/Field";
import { FormDialog } from "../controls/Form";
import { useAsk } from "../controls/Prompts";
import { When } from "../controls/When";
import { usePlace } from "../workbench/place";
import "./waivers.css";

type Waiver = Schemas["Waiver"];

/** Waives the finding as it was at `seen`, however much has happened elsewhere in the case. */
async function waive(caseId: string, finding: Finding, reason: string, seen: number) {
  const params = inCase(caseId);
  const query = { after_revision: seen, limit: 1000 };
  const since = await answer(api.GET(`${CASE}/draft/events`, { params: { ...params, query } }));
  const overtaken = since.items.some(
    ({ elements, element_count }) =>
      element_count > elements.length || finding.elements.some((id) => elements.includes(id)),
  );
  if (overtaken) throw new Error("The element has changed meanwhile. Cancel, and read it again.");
  const expected_working_revision = since.items.at(-1)?.revision ?? seen;
  const body = { finding_id: finding.id, reason, expected_working_revision };
  await answer(api.POST(`${CASE}/waivers`, { params, body }));
  await refreshCase(caseId);
}

/** `said` is the finding's message, as the list shows it. */
export function WaiveButton({ finding, said }: { finding: Finding; said: string }) {
  const { kase, applied } = useOpenCase();
  const ask = useAsk();
  // A waiver binds the draft's wording, which the accepted view may not be showing.
  const unseen = usePlace().view === "accepted" && applied.length > 0;
  if (finding.waiver || unseen || lacking(kase, "author")) return null;
  const dialog = (close: () => void) => (
    <FormDialog
      title="Waive this finding?"
      action="Waive"
      onSubmit={(value) => waive(kase.id, finding, value("reason"), kase.working_revision)}
      onClose={close}
    >
      <p className="quoted">{said}</p>
      <Field label="Reason" hint="It is audited, and assessors may read it.">
        <textarea name="reason" dir="auto" maxLength={2000} required data-autofocus />
      </Field>
      <p className="muted">
        The finding stays listed, with your reason. The waiver lapses when the element changes.
        {finding.severity === "problem" && " A new problem must still be accepted in its plan."}
      </p>
    </FormDialog>
  );
  return (
    <button type="button" className="text-button" onClick={() => void ask(dialog)}>
      Waive…
    </button>
  );
}

export function WaiverNote({ waiver, ended }: { waiver: Waiver; ended?: boolean }) {
  return (
    <div className="waiver">
      <p className="prose" dir="auto">
        {waiver.reason}
      </p>
      <div className="finding-facts">
        <span>
          Waived by {waiver.author} · <When at={waiver.created_at} />
        </span>
        {!ended && <WithdrawButton waiver={waiver} />}
      </div>
    </div>
  );
}

function WithdrawButton({ waiver }: { waiver: Waiver }) {
  const { kase } = useOpenCase();
  const ask = useAsk();
  if (lacking(kase, waiver.author === useMe().username ? "author" : "approver")) return null;
  const withdraw = async () => {
    const params = { path: { case_id: kase.id, waiver_id: waiver.id } };
    await answer(api.DELETE(`${CASE}/waivers/{waiver_id}`, { params }));
    await refreshCase(kase.id);
  };
  const dialog = (close: () => void) => (
    <FormDialog title="Withdraw this waiver?" action="Withdraw" onSubmit={withdraw} onClose={close}>
      <p className="quoted prose" dir="auto">
        {waiver.reason}
      </p>
      <p>The finding will be open again.</p>
    </FormDialog>
  );
  return (
    <button type="button" className="text-button" onClick={() => void ask(dialog)}>
      Withdraw…
    </button>
  );
}
