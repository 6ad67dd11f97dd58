import { MessageSquareWarning } from "lucide-react";

import { useMe } from "../account/Session";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { changesAskedIn, continueGroup, isOwn, useOwnGroup } from "../editing/ownGroup";
import { useGo } from "./place";

/** The note of a group of one's own that was sent back, until it is submitted again. */
export function ChangesAsked() {
  const { kase, groups, target, setTarget } = useOpenCase();
  const { username } = useMe();
  const [current, go] = [useOwnGroup(), useGo()];
  const sentBack = groups.filter((each) => isOwn(each, username) && changesAskedIn(each));
  const group = sentBack.find(({ id }) => id === current?.id) ?? sentBack[0];
  const asked = group && changesAskedIn(group);
  if (!asked) return null;
  const resume = () => {
    continueGroup(kase.id, username, group.id);
    setTarget("working");
    go({ view: "working" });
  };
  return (
    <section className="changes-asked compact" aria-label="Changes asked for">
      <MessageSquareWarning />
      <p className="prose" tabIndex={0}>
        <b>
          {asked.by} asked for changes to “<bdi>{group.title}</bdi>”:
        </b>{" "}
        <bdi>{asked.note}</bdi>
      </p>
      {(group.id !== current?.id || target !== "working") && (
        <Button reason={lacking(kase, "author")} onClick={resume}>
          Continue it
        </Button>
      )}
    </section>
  );
}
