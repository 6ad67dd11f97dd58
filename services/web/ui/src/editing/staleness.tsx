/** A stale edit is sent again only if what it touches is unchanged. Otherwise the person decides. */
import { answer, api, refusedWith } from "../api/client";
import { CASE, inCase } from "../api/queries";
import { BothTexts, Overtaken } from "./Questions";
import { sendAt } from "./sending";
import type { Destination, Edit, Sent, Structural, Wording } from "./types";

const MOST_TRIES = 12;

/** The revisions that this page made itself, which overtake nothing. */
const own = new Set<string>();

async function attempt(to: Destination, edit: Edit, revision: number, tries: number) {
  try {
    const sent = await sendAt(to, edit, revision);
    if (sent) own.add(`${to.caseId} ${sent.revision}`);
    return sent;
  } catch (error) {
    if (refusedWith(error, "stale-revision") && tries < MOST_TRIES) return "stale";
    throw error;
  }
}

/** Sends an edit that was made while looking at revision `seen`. */
export async function sendSince(to: Destination, edit: Structural, seen: number) {
  let revision = Math.min(seen, edit.seen ?? seen);
  for (let tries = 1; ; tries++) {
    const sent = await attempt(to, edit, revision, tries);
    if (sent !== "stale") return sent;
    const query = { after_revision: revision, limit: 1000 };
    const since = await answer(
      api.GET(`${CASE}/draft/events`, { params: { ...inCase(to.caseId), query } }),
    );
    const touched = Object.keys(edit.touches ?? {});
    const events = since.items.filter(
      (event) =>
        !own.has(`${to.caseId} ${event.revision}`) &&
        (to.target === "working" || event.kind === "accepted") &&
        (!edit.touches ||
          event.element_count > event.elements.length ||
          touched.some((id) => event.elements.includes(id))),
    );
    if (events.length && edit.previewed) {
      throw new Error(
        "Someone changed this after the preview. Read it again: nothing has been done.",
      );
    }
    if (events.length) {
      const agreed = await to.ask<true>((close, reply) => (
        <Overtaken to={to} edit={edit} events={events} onSend={() => reply(true)} onClose={close} />
      ));
      if (!agreed) return null;
    }
    revision = since.items.at(-1)?.revision ?? revision;
  }
}

/** Replaces a text, if it still is what the person started from. */
export async function sendWording(
  to: Destination,
  wording: Wording,
  text: string,
  startedFrom: string,
): Promise<Sent | "settled" | null> {
  let [mine, base] = [text.trim(), startedFrom];
  if (mine === base.trim()) return "settled";
  for (let tries = 1; ; tries++) {
    const now = await wording.read();
    if (now?.text === mine) return "settled";
    if (now?.text === base) {
      const sent = await attempt(to, wording.edit(mine), now.revision, tries);
      if (sent !== "stale") return sent;
      continue;
    }
    const texts = { base, mine, theirs: now?.text ?? null };
    const chosen = await to.ask<{ text: string } | "theirs">((close, reply) => (
      <BothTexts to={to} subject={wording.subject} {...texts} onChoose={reply} onClose={close} />
    ));
    if (chosen === "theirs") return "settled";
    if (!chosen || !now) return null;
    [mine, base] = [chosen.text.trim(), now.text];
  }
}
