/** Which parts of the argument the person has opened and closed. */
import { under, type Box, type Scene } from "./scene";

const PAGE = 20;
const ROOTS = 30;
const MOST_ROOTS = 1000;
/** They all go in the request's address, so the oldest choices are forgotten. */
const MOST_CHOICES = 80;

export interface Opening {
  /** The levels that are open; null leaves that to the server. */
  depth: number | null;
  roots: number;
  /** How many children each box shows. */
  choices: [id: string, count: number][];
  revealed: string[];
  /** The box last opened or closed, which must stay under the pointer. */
  touched: string | null;
}

export const UNTOUCHED: Opening = {
  depth: null,
  roots: ROOTS,
  choices: [],
  revealed: [],
  touched: null,
};

function chosen(opening: Opening, id: string, count: number): Opening {
  const others = opening.choices.filter(([other]) => other !== id).slice(-MOST_CHOICES);
  return { ...opening, choices: [...others, [id, count]], touched: id };
}

export function expanded(opening: Opening, box: Box): Opening {
  return chosen(opening, box.id, box.shown_children + PAGE);
}

export function collapsed(opening: Opening, scene: Scene, box: Box): Opening {
  const hidden = under(scene, box.id);
  const revealed = opening.revealed.filter((id) => !hidden.has(id));
  return chosen({ ...opening, revealed }, box.id, 0);
}

export function revealing(opening: Opening, id: string): Opening {
  return { ...opening, revealed: [...opening.revealed.slice(-PAGE), id], touched: null };
}

export function withMoreRoots(opening: Opening): Opening {
  return { ...opening, roots: Math.min(opening.roots + 2 * ROOTS, MOST_ROOTS), touched: null };
}

export function queryOf({ roots, choices, revealed }: Opening) {
  return {
    roots,
    collapsed: choices.flatMap(([id, count]) => (count ? [] : id)).join(),
    expanded: choices.flatMap(([id, count]) => (count ? `${id}:${count}` : [])).join(),
    // The selection comes from the page's address, where anything can be written.
    reveal: revealed.filter((id) => !/[,:]/.test(id)).join(),
  };
}
