/** Putting names where the server's sentences have ids. */
import type { Group } from "../api/types";

const GROUP_ID = /\bgrp-[0-9a-f]+\b/g;

export const groupIdsIn = (sentence: string): string[] => sentence.match(GROUP_ID) ?? [];

export function groupNaming(groups: Pick<Group, "id" | "title">[]): (sentence: string) => string {
  const titles = new Map(groups.map((group) => [group.id, group.title]));
  return (sentence) => {
    let named = sentence;
    for (const [id, title] of titles) named = named.replaceAll(`${id} (${title})`, id);
    return named.replace(GROUP_ID, (id) => {
      const title = titles.get(id);
      return title === undefined ? id : `“${title}”`;
    });
  };
}

/** The server writes an element as "id (name)" when the two differ. Quotations stay as they are. */
export function withoutIds(sentence: string, ids: string[]): string {
  return sentence.replace(
    /“[^”]*”|(?<![\w.-])([\w.-]+) \(((?:[^()]|\([^()]*\))+)\)/g,
    (whole, id: string | undefined, name: string) => (id && ids.includes(id) ? name : whole),
  );
}

/** Nobody knows a file by its digest. The evidence record has it, for whoever wants to compare. */
export const withoutDigest = (sentence: string) =>
  sentence.replace(/is no longer sha256:[0-9a-f]{64}/, "is no longer the same file");

export const isLinkId = (id: string) => /^L-[0-9a-f]{16}$/.test(id);

/** For a sentence about these records. A link is told by its ends, whose ids are not given apart. */
export function withNames(sentence: string, about: (string | null)[]): string {
  const ids = about.filter((id) => id !== null);
  const unquoted = sentence.replace(/“[^”]*”/g, "");
  return withoutIds(sentence, ids.some(isLinkId) ? [...ids, ...unquoted.split(" ")] : ids);
}
