import { useState } from "react";

import { cache } from "../api/cache";
import { answer, api, refusedWith } from "../api/client";
import { CASE, inCase } from "../api/queries";
import { counted, listed } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { Gradually } from "../controls/Loading";
import { notify } from "../controls/Notices";
import { useAsk } from "../controls/Prompts";
import { Claim, Reasons } from "./Reasons";
import { claimName, impactKey, impactQuery, type Suspect } from "./suspects";

const MOST_AT_ONCE = 1000;

export const CLEARING_LIFTS_NOTHING =
  "Clearing says that you looked. It lifts no challenge, defeat or expiry: those stay in the status until the argument changes.";

interface Props {
  chosen: Suspect[];
  look?: "primary";
  label?: string;
}

export function ClearButton({ chosen, look, label = "Clear…" }: Props) {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const reason =
    lacking(kase, "approver") ??
    (chosen.length ? null : "Choose the claims that you have looked at.") ??
    (chosen.length > MOST_AT_ONCE
      ? `Clear at most ${counted(MOST_AT_ONCE, "claim")} at once.`
      : null);
  return (
    <Button
      look={look}
      reason={reason}
      onClick={() => void ask((close) => <Clear chosen={chosen} onClose={close} />)}
    >
      {label}
    </Button>
  );
}

/** It does not follow live updates: what is cleared must be what the person read. */
function Clear({ chosen, onClose }: { chosen: Suspect[]; onClose: () => void }) {
  const { kase } = useOpenCase();
  const [shown, setShown] = useState(chosen);
  const isChanged = (suspect: Suspect) => !chosen.some(({ digest }) => digest === suspect.digest);

  const readAgain = async () => {
    const all = await cache.query({
      ...impactQuery(kase.id, kase.accepted_version),
      staleTime: 0,
    });
    const left = all.filter((now) => shown.some(({ element }) => element === now.element));
    const gone = shown.filter((was) => !left.some(({ element }) => element === was.element));
    setShown([...left.filter(isChanged), ...left.filter((each) => !isChanged(each))]);
    return [
      "Nothing was cleared, because the case changed while you were reading.",
      gone.length > 0 && `No longer suspect: ${listed(gone.map(claimName))}.`,
      left.length > 0 && "Read the causes as they now stand, and clear again if your reason holds.",
    ]
      .filter(Boolean)
      .join(" ");
  };
  const clear = async (value: Values) => {
    const claims = Object.fromEntries(shown.map(({ element, digest }) => [element, digest]));
    const body = { claims, reason: value("reason") };
    try {
      await answer(api.POST(`${CASE}/impact/clear`, { params: inCase(kase.id), body }));
    } catch (error) {
      throw refusedWith(error, "impact-changed") ? new Error(await readAgain()) : error;
    }
    await cache.invalidateQueries({ queryKey: impactKey(kase.id) });
    notify(`Cleared ${listed(shown.map(claimName))}.`);
  };

  return (
    <FormDialog
      title={`Clear ${counted(shown.length || chosen.length, "claim")}`}
      action="Clear"
      wide
      reason={shown.length ? null : "Nothing is left to clear."}
      onSubmit={clear}
      onClose={onClose}
    >
      {shown.length > 0 && (
        <div className="card flush clearing" role="group" aria-label="Claims" tabIndex={0}>
          <Gradually items={shown} step={50}>
            {(some) => (
              <ul className="suspects">
                {some.map((suspect) => (
                  <li key={suspect.element}>
                    <div>
                      {isChanged(suspect) && (
                        <span className="badge changed">Changed since you chose it</span>
                      )}
                      <Claim suspect={suspect} />
                      <Reasons suspect={suspect} />
                    </div>
                  </li>
                ))}
              </ul>
            )}
          </Gradually>
        </div>
      )}
      <p className="muted">{CLEARING_LIFTS_NOTHING}</p>
      <Field
        label="Reason"
        hint="Why each still holds. It goes in the audit log, which assessors read. Claims further up stay suspect until they are cleared too."
      >
        <textarea name="reason" dir="auto" required data-autofocus />
      </Field>
    </FormDialog>
  );
}
