import { useQuery } from "@tanstack/react-query";
import { Plus, Target } from "lucide-react";
import { useState } from "react";

import { overviewQuery } from "../api/queries";
import { Canvas } from "../canvas/Canvas";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { notifyFailure } from "../controls/Notices";
import { AddElement } from "../editing/AddElement";
import { useEditor, type Editor } from "../editing/editor";
import { gesturesOf, selectOriginal } from "../editing/gestures";
import { useSuspects } from "../impact/suspects";
import { Inspector } from "../inspector/Inspector";
import { StatusBar } from "../status/CaseStatus";
import { Banner } from "./Banner";
import { ChangesAsked } from "./ChangesAsked";
import { Navigator } from "./Navigator";
import { useGo, useLens, usePlace } from "./place";
import { Toolbar } from "./Toolbar";

export function Workbench() {
  const { kase, groups, rejudgings } = useOpenCase();
  const { view, selection, focus, language, term } = usePlace();
  const go = useGo();
  const overview = useQuery(overviewQuery(useLens())).data;
  const suspects = useSuspects().data;
  const [frameRevision, setFrameRevision] = useState(kase.working_revision);
  const [rewordingId, setRewordingId] = useState<string | null>(null);
  const [panels, setPanels] = useState({ navigator: true, inspector: true });
  const editor = useEditor(frameRevision);
  const [shownTerm, setShownTerm] = useState(term);
  if (term !== shownTerm) {
    setShownTerm(term);
    if (term) setPanels({ ...panels, navigator: true });
  }
  const reword = (id: string | null, cites?: string | null) => {
    if (!cites) setRewordingId(id);
    else selectOriginal(editor, cites).then(setRewordingId, notifyFailure);
  };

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
      <div className="panels">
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
              rewordingId,
              onRewordingChange: reword,
            }}
          />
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
