import { ShieldQuestion } from "lucide-react";
import { useState } from "react";

import { counted } from "../argument/words";
import { FirstStep } from "../cases/FirstStep";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { Gradually, Loaded } from "../controls/Loading";
import { Sheet } from "../shell/Sheet";
import { AcceptedStatus, EvenSo } from "../status/CaseStatus";
import { ClearButton, CLEARING_LIFTS_NOTHING } from "./Clear";
import { Claim, Reasons } from "./Reasons";
import { claimName, useSuspects, type Suspect } from "./suspects";

export function ImpactPage() {
  return (
    <Sheet
      title="Impact"
      lead={
        <>
          Accepted claims that need another look. Each is suspect until an approver clears it.
          <br />
          {CLEARING_LIFTS_NOTHING}
        </>
      }
    >
      <Loaded read={useSuspects()}>
        {(suspects) =>
          suspects.size ? (
            <Choosing suspects={[...suspects.values()]} />
          ) : (
            <Empty icon={<ShieldQuestion />} title="No claim is suspect">
              <p>
                A claim appears here when its evidence changes or expires, when its support, its
                context or a term that it uses changes, or when a challenge stands.
              </p>
              <FirstStep view="accepted">
                <p>
                  <EvenSo view="accepted" />
                </p>
              </FirstStep>
            </Empty>
          )
        }
      </Loaded>
    </Sheet>
  );
}

function Choosing({ suspects }: { suspects: Suspect[] }) {
  const mayClear = !lacking(useOpenCase().kase, "approver");
  // By digest, so that a claim which changes, or is raised again, has to be chosen afresh.
  const [digests, setDigests] = useState<ReadonlySet<string>>(new Set());
  const chosen = suspects.filter(({ digest }) => digests.has(digest));
  const choose = (some: Suspect[]) => setDigests(new Set(some.map(({ digest }) => digest)));
  const all = chosen.length === suspects.length;
  return (
    <>
      <Gradually items={suspects} step={20}>
        {(shown) => (
          <ul className="card flush suspects" aria-label="Suspect claims">
            {shown.map((suspect) => (
              <li key={suspect.element} aria-label={claimName(suspect)}>
                {mayClear && (
                  <input
                    type="checkbox"
                    aria-label={`Choose ${claimName(suspect)}`}
                    checked={digests.has(suspect.digest)}
                    onChange={({ target }) =>
                      choose(
                        target.checked
                          ? [...chosen, suspect]
                          : chosen.filter((other) => other !== suspect),
                      )
                    }
                  />
                )}
                <div>
                  <Claim suspect={suspect} linked>
                    <AcceptedStatus element={suspect.element} />
                  </Claim>
                  <Reasons suspect={suspect} linked step={3} />
                </div>
              </li>
            ))}
          </ul>
        )}
      </Gradually>
      {mayClear && (
        <div className="card decision">
          <p role="status">
            {chosen.length.toLocaleString()} of {counted(suspects.length, "suspect claim")} chosen
          </p>
          <Button onClick={() => choose(all ? [] : suspects)}>
            {all ? "Choose none" : "Choose all"}
          </Button>
          <ClearButton chosen={chosen} look="primary" />
        </div>
      )}
    </>
  );
}
