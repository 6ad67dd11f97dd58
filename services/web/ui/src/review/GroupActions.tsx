import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";

import { useMe } from "../account/Session";
import { api } from "../api/client";
import type { Group, Selection } from "../api/types";
import { isActive, useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { notify, notifyFailure } from "../controls/Notices";
import { useAsk } from "../controls/Prompts";
import { changesAskedIn, continueGroup, isOwn } from "../editing/ownGroup";
import { useAddressOf } from "../workbench/place";
import { decide, whyNotDecide } from "./deciding";
import { AskForChanges, RejectGroup, SubmitGroup } from "./GroupDialogs";
import { GROUP } from "./queries";
import { RestoreGroup } from "./RestoreGroup";

type GroupDialog = (props: { group: Group; onClose: () => void }) => ReactNode;

/** `start` is where on the canvas its author goes on with it. */
export function GroupActions({ group, start }: { group: Group; start: Selection | null }) {
  const { kase, setTarget } = useOpenCase();
  const { username } = useMe();
  const [ask, navigate, addressOf] = [useAsk(), useNavigate(), useAddressOf()];
  const own = isOwn(group, username);
  const reason = whyNotDecide(kase, group, username);
  const open = (Dialog: GroupDialog) => () =>
    void ask((close) => <Dialog group={group} onClose={close} />);
  const continuing = useMutation({
    mutationFn: async () => {
      if (group.state === "ready") {
        await decide(kase.id, group, [], (request) => api.POST(`${GROUP}/reopen`, request));
      }
      continueGroup(kase.id, username, group.id);
      setTarget("working");
      notify(`Your edits now go in “${group.title}”. Submit it when you are done.`);
      await navigate(addressOf({ view: "working", selection: start }));
    },
    onError: notifyFailure,
  });
  return (
    <div className="row">
      {own && isActive(group) && (
        <Button
          look={changesAskedIn(group) && "primary"}
          title="Go on with it on the canvas"
          reason={reason}
          busy={continuing.isPending}
          onClick={() => continuing.mutate()}
        >
          {group.state === "ready" ? "Reopen" : "Continue"}
        </Button>
      )}
      {group.state === "building" && (
        <Button
          reason={reason ?? (group.operation_count ? null : "It holds nothing yet.")}
          onClick={open(SubmitGroup)}
        >
          Submit…
        </Button>
      )}
      {group.state === "ready" && !own && (
        <Button reason={lacking(kase, "approver")} onClick={open(AskForChanges)}>
          Ask for changes…
        </Button>
      )}
      {!isActive(group) && (
        <Button reason={reason} onClick={open(RestoreGroup)}>
          Restore…
        </Button>
      )}
      {group.state !== "rejected" && (
        <Button reason={reason} onClick={open(RejectGroup)}>
          Reject…
        </Button>
      )}
    </div>
  );
}
