/** GSN's marks for patterns and modules, in the inspector. */
import { Pencil, Shapes } from "lucide-react";
import type { ReactNode } from "react";

import type { ElementDetail, LinkDetail, Operation } from "../api/types";
import { WordDiff } from "../argument/WordDiff";
import { nameOf } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Field, Tick } from "../controls/Field";
import type { Values } from "../controls/Form";
import { notifyFailure } from "../controls/Notices";
import { whyNoChildren, whyNotEdit } from "../editing/actions";
import { EditDialog, sendGesture, type DialogProps } from "../editing/EditDialog";
import { whyNotTarget, type Editor } from "../editing/editor";
import { edit, editOfLink } from "../editing/edits";
import { Part } from "../inspector/Parts";
import { notationInWords } from "./notation";
import { UsePattern } from "./UsePattern";

interface Props {
  element: ElementDetail;
  editor: Editor;
}

function EditButton(props: {
  editor: Editor;
  subject: ElementDetail | LinkDetail;
  dialog: (close: () => void) => ReactNode;
}) {
  return (
    <Button
      look="quiet"
      aria-label="Edit: Pattern notation"
      reason={whyNotEdit(props.editor, props.subject)}
      onClick={() => void props.editor.ask(props.dialog)}
    >
      <Pencil />
    </Button>
  );
}

export function PatternPart({ element, editor }: Props) {
  const open = useOpenCase();
  const marks = Object.entries({
    "The top of a pattern": element.pattern,
    Uninstantiated: element.abstract,
    [`A choice: ${element.choice}`]: element.choice,
    Public: element.public,
    "To be supported by contract": element.by_contract,
  }).flatMap(([mark, holds]) => (holds ? [mark] : []));
  const dialog = (close: () => void) => <EditMarks {...{ element, editor }} onClose={close} />;
  const use = (close: () => void) => (
    <UsePattern parent={element} onStaged={() => editor.go({ view: "working" })} onClose={close} />
  );
  return (
    <Part
      title="Pattern notation"
      action={<EditButton {...{ editor, dialog }} subject={element} />}
    >
      <p className={marks.length ? "" : "muted"}>{marks.join(". ") || "None"}.</p>
      {!whyNoChildren(element) && !element.abstract && element.change !== "removed" && (
        <div className="row compact">
          <Button reason={whyNotTarget(open, "working")} onClick={() => void editor.ask(use)}>
            <Shapes /> Use a pattern here…
          </Button>
        </div>
      )}
    </Part>
  );
}

function EditMarks({ element, ...dialog }: Props & DialogProps) {
  const { id, pattern, abstract } = element;
  const title = `Mark ${nameOf(element)}`;
  function marking(value: Values) {
    const isPattern = Boolean(value("pattern"));
    const marks: Operation = {
      type: "SetMarks",
      element: id,
      uninstantiated: isPattern || pattern ? undefined : Boolean(value("abstract")),
      public: Boolean(value("public")),
      by_contract: Boolean(value("contract")),
      choice: value("choice"),
    };
    const whole: Operation = { type: isPattern ? "MarkPattern" : "UnmarkPattern", element: id };
    return edit(title, [element], marks, ...(isPattern === pattern ? [] : [whole]));
  }
  return (
    <EditDialog {...dialog} title={title} action="Save" edit={marking}>
      <Tick name="pattern" defaultChecked={pattern} label="This branch is a pattern">
        It is then no top claim, and its texts may have {"{parameters}"}.
      </Tick>
      {!pattern && <Tick name="abstract" defaultChecked={abstract} label="Uninstantiated" />}
      <Tick name="public" defaultChecked={element.public} label="Public to other modules" />
      <Tick
        name="contract"
        defaultChecked={element.by_contract}
        label="To be supported by contract"
      />
      <Field
        label="Choice"
        hint="Makes its support alternatives. Say how many to take, such as 1 of 2."
      >
        <input name="choice" defaultValue={element.choice} maxLength={200} />
      </Field>
    </EditDialog>
  );
}

/** Where both a person and the pattern changed it. */
export function ConflictPart({ element, editor }: Props) {
  if (!element.findings.some(({ check }) => check === "instance-conflict")) return null;
  const [reason, text] = [whyNotEdit(editor, element), element.offered.text];
  const settle = (title: string, operation: Operation) =>
    void sendGesture(editor, edit(title, [element], operation)).catch(notifyFailure);
  const name = nameOf(element);
  return (
    <Part title="Conflict with its pattern">
      {text && <WordDiff before={element.text} after={text} />}
      <div className="row compact">
        {text && (
          <Button
            reason={reason}
            onClick={() =>
              settle(`Reword ${name}`, { type: "UpdateElementText", element: element.id, text })
            }
          >
            Take the pattern’s wording
          </Button>
        )}
        <Button
          reason={reason}
          onClick={() => settle(`Keep ${name} as it is`, { type: "KeepAsIs", element: element.id })}
        >
          Keep it as it is
        </Button>
      </div>
    </Part>
  );
}

export function NotationPart({ link, editor }: { link: LinkDetail; editor: Editor }) {
  if (link.kind === "challenged_by") return null;
  const { notation, parent, child } = link;
  const title = "Pattern notation of this link";
  function notating(value: Values) {
    const [many, optional, choice] = ["many", "optional", "choice"].map((n) => Boolean(value(n)));
    const by = many || optional || choice ? value("by") : "";
    return editOfLink(title, link, {
      type: "SetNotation",
      parent,
      child,
      many,
      optional,
      choice,
      by,
    });
  }
  const dialog = (close: () => void) => (
    <EditDialog editor={editor} title={title} action="Save" edit={notating} onClose={close}>
      <Tick name="many" defaultChecked={notation?.many} label="Many: it is repeated" />
      <Tick
        name="optional"
        defaultChecked={notation?.optional}
        label="Optional: it may be left out"
      />
      <Tick
        name="choice"
        defaultChecked={notation?.choice}
        label="One of its parent’s alternatives"
      />
      <Field label="Settled by" hint="A parameter, a column, or for many a register.">
        <input name="by" defaultValue={notation?.by} maxLength={200} />
      </Field>
    </EditDialog>
  );
  return (
    <Part title="Pattern notation" action={<EditButton {...{ editor, dialog }} subject={link} />}>
      <p className={notation ? "" : "muted"}>{notationInWords(notation) || "None"}.</p>
    </Part>
  );
}
