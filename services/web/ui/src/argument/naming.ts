/** Putting names where the server's sentences have ids. */
import type { Group } from "../api/types";

export function groupNaming(groups: Group[]): (sentence: string) => string {
  const titles = new Map(groups.map((group) => [group.id, group.title]));
  return (sentence) => {
    let named = sentence;
    for (const [id, title] of titles) named = named.replaceAll(`${id} (${title})`, id);
    return named.replace(/\bgrp-[0-9a-f]+\b/g, (id) => {
      const title = titles.get(id);
      return title === undefined ? id : `“${title}”`;
    });
  };
}

/** The server writes an element as "id (name)" when the two differ. */
export function withoutIds(sentence: string, ids: string[]): string {
  return sentence.replace(
    /(?<![\w.-])([\w.-]+) \(((?:[^()]|\([^()]*\))+)\)/g,
    (whole, id: string, name: string) => (ids.includes(id) ? name : whole),
  );
}
