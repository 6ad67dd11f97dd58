import { useInfiniteQuery, useMutation } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import { CASE, paged } from "../api/queries";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { Pages } from "../controls/Loading";
import { When } from "../controls/When";
import { WEBHOOK_KINDS } from "../inbox/kinds";

type Delivery = Schemas["Delivery"];

const HOOK = `${CASE}/webhooks/{webhook_id}` as const;
const OCCASIONS: Record<string, string> = { ...WEBHOOK_KINDS, ping: "A test" };
const STATES: Record<Delivery["state"], [string, string]> = {
  waiting: ["advisory", "Waiting"],
  delivered: ["ready", "Delivered"],
  failed: ["problem", "Failed"],
};

export function Deliveries({ id, onClose }: { id: string; onClose: () => void }) {
  const path = { case_id: useOpenCase().kase.id, webhook_id: id };
  const log = useInfiniteQuery({
    ...paged(["deliveries", id], (query) =>
      answer(api.GET(`${HOOK}/deliveries`, { params: { path, query } })),
    ),
    refetchInterval: 1_500,
  });
  const sending = useMutation({
    mutationFn: (delivery_id: string | null) =>
      answer(
        delivery_id
          ? api.POST(`${HOOK}/deliveries/{delivery_id}/retry`, {
              params: { path: { ...path, delivery_id } },
            })
          : api.POST(`${HOOK}/ping`, { params: { path } }),
      ),
    onSettled: () => log.refetch(),
  });
  return (
    <Dialog title="Deliveries" wide onClose={onClose}>
      <div className="stack">
        <Pages read={log} empty="Nothing has been sent in the last 30 days.">
          {(items) => (
            <table className="table">
              <thead>
                <tr>
                  <th>Occasion</th>
                  <th>State</th>
                  <th>Attempts</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {items.map((each) => (
                  <tr key={each.id}>
                    <th scope="row">
                      {OCCASIONS[each.kind]}
                      <small>
                        <When at={each.at} />
                      </small>
                    </th>
                    <td>
                      <span className={`badge ${STATES[each.state][0]}`}>
                        {STATES[each.state][1]}
                      </span>{" "}
                      {each.outcome}{" "}
                      {each.outcome && each.due_at && (
                        <>
                          Next try: <When at={each.due_at} />
                        </>
                      )}
                    </td>
                    <td>{each.attempts}</td>
                    <td className="end whole">
                      <Button busy={sending.isPending} onClick={() => sending.mutate(each.id)}>
                        Send again
                      </Button>
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </Pages>
        <Failure error={sending.error} />
        <div className="form-actions">
          <Button busy={sending.isPending} onClick={() => sending.mutate(null)}>
            Send a test
          </Button>
          <Button look="primary" onClick={onClose}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
