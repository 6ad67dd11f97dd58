import { useQuery } from "@tanstack/react-query";
import { Plus, Target } from "lucide-react";
import { useEffect, useState } from "react";
import { useLocation } from "react-router";

import { overviewQuery } from "../api/queries";
import { Canvas } from "../canvas/Canvas";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { holdKeys } from "../controls/keyboard";
import { notifyFailure } from "../controls/Notices";
import { AddElement } from "../editing/AddElement";
import { takingFiles } from "../editing/attaching";
import { useEditor, type Editor } from "../editing/editor";
import { gesturesOf, selectOriginal } from "../editing/gestures";
import { isSame, useUnsaved, type Rewording } from "../editing/rewordings";
import { useSuspects } from "../impact/suspects";
import { Inspector } from "../inspector/Inspector";
import { StatusBar } from "../status/CaseStatus";
import { Banner } from "./Banner";
import { ChangesAsked } from "./ChangesAsked";
import { Navigator } from "./Navigator";
import { useGo, useLens, usePlace } from "./place";
import { Toolbar } from "./Toolbar";
import { Unsaved } from "./Unsaved";
import { useSelectionKeys } from "./useSelectionKeys";

export function Workbench() {
  const { kase, groups, rejudgings, setTarget } = useOpenCase();
  const { view, selection, focus, language, term } = usePlace();
  const go = useGo();
  const overview = useQuery(overviewQuery(useLens())).data;
  const suspects = useSuspects().data;
  const [frameRevision, setFrameRevision] = useState(kase.working_revision);
  const [begun, setBegun] = useState<Rewording | null>(null);
  const { unsaved, keep } = useUnsaved();
  const [panels, setPanels] = useState({ navigator: true, inspector: true });
  const editor = useEditor(frameRevision);
  const [shownTerm, setShownTerm] = useState(term);
  if (term !== shownTerm) {
    setShownTerm(term);
    if (term) setPanels({ ...panels, navigator: true });
  }
  const begin = (id: string | null) =>
    setBegun(id ? { id, target: editor.target, language } : null);
  const reword = (id: string | null, cites?: string | null) => {
    if (!cites) begin(id);
    else holdKeys(() => selectOriginal(editor, cites).then(begin)).catch(notifyFailure);
  };
  const resume = ({ id, target, language }: Rewording) => {
    setTarget(target);
    go({ view: target, language, selection: { id, kind: "element" } });
    setBegun({ id, target, language });
  };
  // An editor shows only where it was begun, and only while one may edit there.
  const fits = begun?.target === editor.target && begun.language === language && !editor.reason;
  const rewording = fits ? begun : null;
  useSelectionKeys(editor, reword);
  // Someone else's usual view may be another, so an address that is passed on must name its own.
  const { search } = useLocation();
  useEffect(() => {
    if (!new URLSearchParams(location.search).has("view")) go({ view });
  }, [search, view, go]);

  return (
    <main className="workbench">
      <h1 className="unseen">{kase.name}</h1>
      <Toolbar
        editor={editor}
        languages={overview?.languages ?? []}
        panels={panels}
        onPanels={setPanels}
      />
      <Banner editor={editor} revision={frameRevision} />
      <ChangesAsked />
      <div className="panels" {...takingFiles(editor)}>
        <Navigator
          editor={editor}
          problems={overview?.finding_counts.problems ?? 0}
          hidden={!panels.navigator}
          onWanted={() => setPanels({ ...panels, navigator: true })}
        />
        <div className="stage">
          <StatusBar view={view === "accepted" ? view : "working"} />
          <Canvas
            caseId={kase.id}
            view={view}
            revision={kase.working_revision}
            rejudgings={rejudgings}
            language={language}
            groups={groups}
            suspects={suspects}
            selectedId={selection?.id ?? null}
            onSelect={(selected) => go({ selection: selected })}
            focusId={focus}
            onFocus={(id) => go({ focus: id })}
            onFrame={setFrameRevision}
            editing={{
              ...gesturesOf(editor),
              disabledReason: editor.reason,
              rewordingId: rewording?.id ?? null,
              typed: unsaved.find((each) => rewording && isSame(each, rewording)),
              onType: (typed) => rewording && keep(rewording, typed),
              onRewordingChange: reword,
            }}
          />
          <Unsaved open={rewording} onResume={resume} />
          {overview?.element_count === 0 && view !== "changes" && <FirstGoal editor={editor} />}
        </div>
        <Inspector
          editor={editor}
          frameRevision={frameRevision}
          onReword={reword}
          hidden={!panels.inspector}
        />
      </div>
    </main>
  );
}

function FirstGoal({ editor }: { editor: Editor }) {
  return (
    <Empty icon={<Target />} title="There is no argument here yet">
      <p>
        Begin with the claim that the whole case is to support, or connect an agent in Settings.
      </p>
      <Button
        look="primary"
        reason={editor.reason}
        onClick={() => void editor.ask((close) => <AddElement editor={editor} onClose={close} />)}
      >
        <Plus /> Add the top goal
      </Button>
    </Empty>
  );
}
