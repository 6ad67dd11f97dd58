import { Paperclip, Pencil, Plus } from "lucide-react";
import type { ReactNode } from "react";

import { ElementReview } from "../ai/ElementReview";
import type { ElementDetail, LinkKind, TextField } from "../api/types";
import { RoleIcon } from "../argument/Badges";
import { ElementNames } from "../argument/ElementLink";
import {
  holdsEvidence,
  languageName,
  LINK_KINDS,
  nameOf,
  ROLES,
  TEXT_FIELDS,
} from "../argument/words";
import { CommentsPart } from "../comments/Discussion";
import { Button } from "../controls/Button";
import { FileButton } from "../controls/FileButton";
import { notifyFailure } from "../controls/Notices";
import { elementActions, whyNotEdit } from "../editing/actions";
import { attach } from "../editing/attaching";
import { Reword, Translate } from "../editing/Details";
import { sendGesture } from "../editing/EditDialog";
import type { Editor } from "../editing/editor";
import { citedBy, edit, isLive, wordingOf } from "../editing/edits";
import { moduleName } from "../editing/Modules";
import { RecordEvidence } from "../editing/RecordEvidence";
import { VerdictsPart } from "../assessment/Verdicts";
import { Issues } from "../evidence/Issues";
import { RecordFacts } from "../evidence/Record";
import { SuspectPart } from "../impact/Suspicion";
import { ConflictPart, PatternPart } from "../registers/PatternPart";
import { RowsPart } from "../registers/RowsPart";
import { Why } from "../status/Why";
import {
  Actions,
  ClaimPointsPart,
  End,
  Findings,
  Head,
  InDraft,
  Neighbours,
  Part,
  settlingOf,
} from "./Parts";
import { Provenance } from "./Provenance";

interface Props {
  element: ElementDetail;
  editor: Editor;
}

const ABOVE: Record<LinkKind, string> = {
  supported_by: "Supports",
  in_context_of: "Is context for",
  challenged_by: "Challenges",
};
const KINDS = Object.keys(ABOVE) as LinkKind[];

export function ElementFacts({ element, editor, onReword }: Props & { onReword: () => void }) {
  const props = { element, editor };
  const [children, parents] = [element.children.filter(isLive), element.parents.filter(isLive)];
  const flags = Object.entries({
    Undeveloped: element.undeveloped,
    Uninstantiated: element.abstract,
    Away: element.citation,
  }).filter(([, set]) => set);
  const kind = (
    <>
      <RoleIcon role={element.role} decorative />{" "}
      {[ROLES[element.role], ...flags.map(([flag]) => flag.toLowerCase())].join(", ")}
    </>
  );
  return (
    <>
      <Head
        subject={element}
        kind={kind}
        title={
          <>
            <bdi>{nameOf(element)}</bdi> <EditText {...props} field="name" text={element.name} />
          </>
        }
      />
      <p className="prose statement" dir="auto">
        {element.text}
      </p>
      <p className="muted in-module">
        In the module <bdi>{moduleName({ name: element.module_name })}</bdi>
      </p>
      <Actions actions={elementActions(editor, element, onReword)} />
      <References {...props} />
      <Why subject={element} editor={editor} />
      <VerdictsPart id={element.id} />
      <SuspectPart id={element.id} />
      <InDraft subject={element} />
      <Findings subject={element} />
      <ConflictPart {...props} />
      <RowsPart {...props} />
      <ElementReview element={element} />
      {holdsEvidence(element.role) && <Evidence {...props} />}
      <CommentsPart subject={element} name={nameOf(element)} />
      {KINDS.map((kind) => (
        <Neighbours
          key={kind}
          title={ABOVE[kind]}
          neighbours={parents.filter((p) => p.kind === kind)}
          settling={settlingOf(editor, element, "child")}
        />
      ))}
      {KINDS.map((kind) => (
        <Neighbours
          key={kind}
          title={LINK_KINDS[kind]}
          neighbours={children.filter((child) => child.kind === kind)}
          unlisted={
            kind === children.at(-1)?.kind ? element.children_total - element.children.length : 0
          }
          settling={settlingOf(editor, element, "parent")}
        />
      ))}
      <Neighbours
        title="Unlinked in the draft"
        neighbours={[...element.parents, ...element.children].filter((each) => !isLive(each))}
      />
      <ClaimPointsPart subject={element} editor={editor} />
      <PatternPart {...props} />
      <Part
        title="Description"
        action={<EditText {...props} field="description" text={element.description} />}
      >
        <p className={element.description ? "prose" : "muted"} dir="auto">
          {element.description || "None."}
        </p>
      </Part>
      <Terms element={element} />
      <Languages {...props} />
      <Provenance subject={element} />
    </>
  );
}

function Tool(
  props: Props & { label: string; adds?: boolean; dialog: (close: () => void) => ReactNode },
) {
  return (
    <Button
      look="quiet"
      aria-label={props.label}
      reason={whyNotEdit(props.editor, props.element)}
      onClick={() => void props.editor.ask(props.dialog)}
    >
      {props.adds ? <Plus /> : <Pencil />}
    </Button>
  );
}

function EditText({
  field,
  text,
  language,
  ...props
}: Props & { field: TextField; text: string; language?: string }) {
  const { editor, element } = props;
  const lens = { ...editor.lens, language: language ?? editor.lens.language };
  const label = TEXT_FIELDS[field] + (lens.language ? ` in ${languageName(lens.language)}` : "");
  return (
    <Tool
      {...props}
      label={`Edit: ${label}`}
      dialog={(close) => (
        <Reword
          editor={editor}
          label={label}
          wording={wordingOf(lens, element, field)}
          startedFrom={text}
          oneLine={field === "name"}
          // Emptying a translation removes it.
          mayBeEmpty={field === "description" || (field === "text" && language !== undefined)}
          onClose={close}
        />
      )}
    />
  );
}

function References({ element, editor }: Props) {
  const { cites, cited_by } = element;
  const differs = element.findings.some(
    ({ check, elements }) => check === "citation-differs" && elements[0] === element.id,
  );
  const conform = () => {
    const title = `Make ${nameOf(element)} say what it cites`;
    const emptying = { type: "UpdateElementText", element: element.id, text: "" } as const;
    sendGesture(editor, edit(title, [element], emptying)).catch(notifyFailure);
  };
  return (
    <>
      {cites && element.role !== "module" && (
        <Part
          title="Stands for"
          action={
            differs && (
              <Button reason={whyNotEdit(editor, element)} onClick={conform}>
                Use its statement
              </Button>
            )
          }
        >
          {element.cited ? <End end={element.cited} /> : <ElementNames ids={[cites]} />}
        </Part>
      )}
      {cited_by.length > 0 && (
        <Part title="Cited by">
          <ElementNames ids={cited_by} />
        </Part>
      )}
    </>
  );
}

function Evidence(props: Props) {
  const { element, editor } = props;
  const dialog = (close: () => void) => <RecordEvidence {...props} onClose={close} />;
  const tools = (
    <span className="row compact">
      <FileButton
        look="quiet"
        aria-label="Attach a file"
        reason={whyNotEdit(editor, element)}
        onFiles={(files) => void attach(editor, element, files).catch(notifyFailure)}
      >
        <Paperclip />
      </FileButton>
      <Tool {...props} label="Edit: Evidence record" dialog={dialog} />
    </span>
  );
  return (
    <div data-evidence-of={element.id}>
      <Part title="Evidence record" action={tools}>
        {element.evidence ? (
          <RecordFacts of={element} record={element.evidence} />
        ) : (
          <p className="muted">None.{!editor.reason && " Drop a file here to attach it."}</p>
        )}
        {element.change !== "added" && <Issues id={element.id} name={nameOf(element)} />}
      </Part>
    </div>
  );
}

function Terms({ element }: { element: ElementDetail }) {
  if (!element.terms.length) return null;
  return (
    <Part title="Terms">
      {element.terms.map((term) => (
        <p key={term.id} className="prose" dir="auto">
          <b>{term.name}:</b> {term.text}
        </p>
      ))}
    </Part>
  );
}

function Languages(props: Props) {
  const { language, translations } = props.element;
  const dialog = (close: () => void) => <Translate {...props} onClose={close} />;
  return (
    <Part
      title="Languages"
      action={
        !citedBy(props.element) && (
          <Tool {...props} label="Add a translation" adds dialog={dialog} />
        )
      }
    >
      <p className="muted">Written in {languageName(language || "en")}.</p>
      {translations.map((each) => (
        <div key={each.field + each.language}>
          <div className="row compact muted">
            {TEXT_FIELDS[each.field]} in {languageName(each.language)}
            <span className="tools">
              <EditText {...props} {...each} />
            </span>
          </div>
          <p className="prose" dir="auto" lang={each.language}>
            {each.text}
          </p>
        </div>
      ))}
    </Part>
  );
}
