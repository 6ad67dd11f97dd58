import { Link2 } from "lucide-react";

import type { LinkDetail } from "../api/types";
import { CHALLENGE_STATES, LINK_KINDS } from "../argument/words";
import { CommentsPart } from "../comments/Discussion";
import { linkActions } from "../editing/actions";
import type { Editor } from "../editing/editor";
import { isLive } from "../editing/edits";
import { NotationPart } from "../registers/PatternPart";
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

export function LinkFacts({ link, editor }: { link: LinkDetail; editor: Editor }) {
  const [parent, child] = link.ends;
  const kind = (
    <>
      <Link2 /> Link
    </>
  );
  const title = `${parent?.name || "It"} ${LINK_KINDS[link.kind].toLowerCase()} ${child?.name ?? ""}`;
  return (
    <>
      <Head subject={link} kind={kind} title={title} />
      <Actions actions={linkActions(editor, link)} />
      <Why subject={link} editor={editor} />
      <InDraft subject={link} />
      <Findings subject={link} />
      {parent && (
        <Part title="From">
          <End end={parent} />
        </Part>
      )}
      {child && (
        <Part title="To">
          <End end={child} />
        </Part>
      )}
      {link.state && (
        <Part title="State">
          <p className="prose" dir="auto">
            <b>{CHALLENGE_STATES[link.state]}.</b> {link.reason}
          </p>
        </Part>
      )}
      {(link.name || link.description) && (
        <Part title="Description">
          <p className="prose" dir="auto">
            <b>{link.name}</b> {link.description}
          </p>
        </Part>
      )}
      <ClaimPointsPart subject={link} editor={editor} />
      <NotationPart link={link} editor={editor} />
      <Neighbours
        title="Challenged by"
        neighbours={link.children.filter(isLive)}
        settling={settlingOf(editor, link, "parent")}
        unlisted={link.children_total - link.children.length}
      />
      <CommentsPart subject={link} name={title} />
      <Provenance subject={link} />
    </>
  );
}
