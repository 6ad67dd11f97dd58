import { useQuery } from "@tanstack/react-query";
import { Archive, FolderX, WifiOff } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { Link, Outlet, useParams } from "react-router";

import { useMe } from "../account/Session";
import { cache, refresh, refreshCase } from "../api/cache";
import { refusedWith, type Schemas } from "../api/client";
import { caseKey, caseQuery, draftQuery } from "../api/queries";
import type { Case, Group } from "../api/types";
import { groupNaming } from "../argument/naming";
import { Empty } from "../controls/Empty";
import { NamingContext } from "../controls/Failure";
import { kept, useKept } from "../controls/kept";
import { Loaded } from "../controls/Loading";
import { Notices } from "../controls/Notices";
import { Prompts } from "../controls/Prompts";
import { impactKey } from "../impact/suspects";
import { TopBar } from "../shell/TopBar";
import { useExpiry } from "../status/useExpiry";
import { CaseTabs } from "./CaseTabs";
import { isApplied, OpenCaseContext, type Target } from "./openCase";
import { lacking } from "./roles";
import { useLive } from "./useLive";

const NO_GROUPS: Group[] = [];

export function CaseLayout() {
  const { caseId = "" } = useParams();
  const kase = useQuery(caseQuery(caseId));
  const seesDraft = kase.data !== undefined && !lacking(kase.data, "viewer");
  const draft = useQuery({ ...draftQuery(caseId), enabled: seesDraft, staleTime: 0 });
  const isAssessor = kase.data !== undefined && !seesDraft;
  useEffect(() => {
    if (isAssessor) cache.removeQueries({ queryKey: caseKey(caseId), type: "inactive" });
  }, [isAssessor, caseId]);
  const gone = refusedWith(kase.error, "not-found");
  // The edit target starts from whether there is a draft, so an old answer will not do.
  const current = !seesDraft || (draft.data && draft.isFetchedAfterMount);

  if (kase.data && current && !gone) {
    // Nothing that was shown of the draft outlasts the right to see it.
    return (
      <Opened
        key={`${caseId} ${seesDraft}`}
        kase={kase.data}
        draft={seesDraft ? draft.data : undefined}
      />
    );
  }
  return (
    <>
      <TopBar />
      <main>
        {gone ? (
          <Empty icon={<FolderX />} title="This case is not open to you">
            <p>It does not exist, or you are not one of its members.</p>
            <Link to="/">Go to your cases</Link>
          </Empty>
        ) : (
          <Loaded read={{ ...(kase.data ? draft : kase), data: undefined }}>{() => null}</Loaded>
        )}
      </main>
    </>
  );
}

function Opened({ kase, draft }: { kase: Case; draft?: Schemas["Draft"] }) {
  const groups = draft?.groups ?? NO_GROUPS;
  const draftError = draft?.draft_error ?? null;
  const applied = useMemo(() => groups.filter(isApplied), [groups]);
  const { username } = useMe();
  const chosen = useMemo(() => kept<Target>(`target ${kase.id} ${username}`), [kase.id, username]);
  const [usual] = useState<Target>(() =>
    !lacking(kase, "approver") && !applied.length ? "accepted" : "working",
  );
  const [target, setTarget] = [useKept(chosen) ?? usual, chosen.set];
  const [rejudgings, setRejudgings] = useState(0);
  const rejudge = () => {
    setRejudgings((count) => count + 1);
    void refresh({ queryKey: impactKey(kase.id) });
    void refreshCase(kase.id);
  };
  useExpiry(kase.id, "accepted", rejudge);
  useExpiry(kase.id, applied.length ? "working" : "accepted", rejudge);
  const open = useMemo(
    () => ({ kase, groups, applied, draftError, rejudgings, target, setTarget }),
    [kase, groups, applied, draftError, rejudgings, target, setTarget],
  );
  const naming = useMemo(() => groupNaming(groups), [groups]);
  const connected = useLive(kase.id, kase.working_revision, rejudge);

  return (
    <OpenCaseContext value={open}>
      <NamingContext value={naming}>
        <title>{`${kase.name} · Casewright`}</title>
        <TopBar>
          <span className="case-name clipped" title={kase.name}>
            {kase.name}
          </span>
          {kase.archived && (
            <span className="badge advisory">
              <Archive /> Archived
            </span>
          )}
          <CaseTabs />
          <span role="status">
            {!connected && (
              <span className="badge advisory">
                <WifiOff /> Reconnecting…
              </span>
            )}
          </span>
        </TopBar>
        <Prompts>
          <Outlet />
        </Prompts>
        <Notices />
      </NamingContext>
    </OpenCaseContext>
  );
}
