import type { EntrySummary } from "../api/types";
import { counted, listed } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { quoted } from "../review/GroupDialogs";
import { useGroups } from "../review/queries";

/** The groups that a revert took out of the accepted case, and those that it brought back. */
export function Reverted({ entry: { details, counts } }: { entry: EntrySummary }) {
  if (!("undone_groups" in details)) return null;
  return (
    <>
      <Groups did="Undid" ids={details.undone_groups} total={counts.undone_groups} />
      <Groups did="Brought back" ids={details.reinstated_groups} total={counts.reinstated_groups} />
    </>
  );
}

function Groups({ did, ids, total = ids.length }: { did: string; ids: string[]; total?: number }) {
  // Groups belong to the draft, which an assessor cannot read.
  const groups = useGroups(lacking(useOpenCase().kase, "viewer") ? [] : ids);
  if (!total) return null;
  return (
    <p className="muted">
      {did} {groups.length ? listed(quoted(groups), groups.length, total) : counted(total, "group")}
    </p>
  );
}
