import { useInfiniteQuery } from "@tanstack/react-query";
import { CircleCheck, CircleSlash } from "lucide-react";

import { answer, api, type Schemas } from "../api/client";
import { CASE, caseKey, inCase, paged } from "../api/queries";
import { ElementNames } from "../argument/ElementLink";
import { withoutIds } from "../argument/naming";
import { useOpenCase } from "../cases/openCase";
import { Pages } from "../controls/Loading";
import { When } from "../controls/When";
import { WaiverNote } from "./Waiving";

const STATES: Record<Schemas["WaiverDetail"]["state"], string> = {
  active: "Active",
  lapsed: "Lapsed",
  withdrawn: "Withdrawn",
};

const waiversQuery = (caseId: string) =>
  paged([...caseKey(caseId), "waivers"], (query) =>
    answer(api.GET(`${CASE}/waivers`, { params: { ...inCase(caseId), query } })),
  );

/** Every waiver of the case, those that have ended too. */
export function WaiverList() {
  const waivers = useInfiniteQuery(waiversQuery(useOpenCase().kase.id));
  return (
    <Pages read={waivers} empty="No finding has been waived.">
      {(items) => (
        <div className="card flush">
          <ul className="findings" aria-label="Waivers">
            {items.map((waiver) => (
              <li key={waiver.id} className="waived">
                {waiver.state === "active" ? <CircleCheck /> : <CircleSlash />}
                <div>
                  <p>{withoutIds(waiver.message, waiver.elements)}</p>
                  <div className="finding-facts">
                    <span className={waiver.state === "active" ? "badge ready" : "badge"}>
                      {STATES[waiver.state]}
                    </span>
                    {waiver.ended_at && <When at={waiver.ended_at} />}
                    <ElementNames ids={waiver.elements} />
                  </div>
                  <WaiverNote waiver={waiver} ended={waiver.state !== "active"} />
                </div>
              </li>
            ))}
          </ul>
        </div>
      )}
    </Pages>
  );
}
