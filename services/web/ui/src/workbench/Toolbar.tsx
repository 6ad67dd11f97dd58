import { FolderPlus, PanelLeft, PanelRight, Plus, Redo2, Undo2 } from "lucide-react";

import { languageName } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Segmented } from "../controls/Segmented";
import { AddElement } from "../editing/AddElement";
import { AddModule } from "../editing/Modules";
import { TARGETS, whyNotTarget, type Editor } from "../editing/editor";
import { useUndo } from "../editing/useUndo";
import { useGo, usePlace } from "./place";
import { useShortcuts } from "./useShortcuts";

interface Panels {
  navigator: boolean;
  inspector: boolean;
}

interface Props {
  editor: Editor;
  languages: string[];
  panels: Panels;
  onPanels: (panels: Panels) => void;
}

export function Toolbar({ editor, languages, panels, onPanels }: Props) {
  const open = useOpenCase();
  const { view, language } = usePlace();
  const go = useGo();
  const [undo, redo] = [useUndo(editor, "undo"), useUndo(editor, "redo")];
  useShortcuts([
    { shortcut: "Ctrl+z", reason: undo.barred, run: undo.run },
    { shortcut: "Ctrl+Shift+z", reason: redo.barred, run: redo.run },
    { shortcut: "Ctrl+y", reason: redo.barred, run: redo.run },
  ]);
  const noDraft = lacking(open.kase, "viewer");
  const offered = [...new Set([...languages, ...(language ? [language] : [])])];
  const toggle = (panel: keyof Panels, Icon: typeof PanelLeft) => (
    <Button
      look="quiet"
      aria-label={`${panels[panel] ? "Hide" : "Show"} the ${panel}`}
      onClick={() => onPanels({ ...panels, [panel]: !panels[panel] })}
    >
      <Icon />
    </Button>
  );

  return (
    <div className="toolbar">
      {toggle("navigator", PanelLeft)}
      <span className="toolbar-label">View</span>
      <Segmented
        label="View"
        value={view}
        onChange={(chosen) => go({ view: chosen })}
        options={[
          { value: "working", label: "Working", reason: noDraft },
          { value: "accepted", label: "Accepted" },
          { value: "changes", label: "Changes only", reason: noDraft },
        ]}
      />
      {offered.length > 0 && (
        <select
          aria-label="Language"
          value={language ?? ""}
          onChange={({ target }) => go({ language: target.value })}
        >
          <option value="">Original language</option>
          {offered.map((tag) => (
            <option key={tag} value={tag}>
              {languageName(tag)}
            </option>
          ))}
        </select>
      )}
      <span className="toolbar-label apart">Edits go to</span>
      <Segmented
        label="Edit target"
        value={open.target}
        onChange={(target) => {
          open.setTarget(target);
          go({ view: target });
        }}
        options={(["working", "accepted"] as const).map((target) => ({
          value: target,
          label: TARGETS[target],
          reason: whyNotTarget(open, target),
        }))}
      />
      <Button
        look="quiet"
        title="Add a top-level element"
        reason={editor.reason}
        onClick={() => void editor.ask((close) => <AddElement editor={editor} onClose={close} />)}
      >
        <Plus /> Element
      </Button>
      <Button
        look="quiet"
        title="Add a module"
        reason={editor.reason}
        onClick={() => void editor.ask((close) => <AddModule editor={editor} onClose={close} />)}
      >
        <FolderPlus /> Module
      </Button>
      <Button
        look="quiet"
        title={`${undo.hint} (Ctrl+Z)`}
        reason={undo.reason}
        busy={undo.busy}
        onClick={undo.run}
      >
        <Undo2 /> Undo
      </Button>
      <Button
        look="quiet"
        aria-label="Redo"
        title={`${redo.hint} (Ctrl+Shift+Z)`}
        reason={redo.reason}
        busy={redo.busy}
        onClick={redo.run}
      >
        <Redo2 />
      </Button>
      {toggle("inspector", PanelRight)}
    </div>
  );
}
