import type { Group } from "../api/types";

function reach(start: Group[], all: Group[], leadsTo: (from: Group, to: Group) => boolean) {
  const reached = new Set(start.map((group) => group.id));
  const queue = [...start];
  for (const from of queue) {
    for (const to of all) {
      if (reached.has(to.id) || !leadsTo(from, to)) continue;
      reached.add(to.id);
      queue.push(to);
    }
  }
  return queue.slice(start.length);
}

/** The other groups that the chosen ones need, directly or not. */
export const neededBy = (chosen: Group[], all: Group[]) =>
  reach(chosen, all, (from, to) => from.depends_on.includes(to.id));

/** The groups that need this one, directly or not. */
export const dependentsOf = (group: Group, all: Group[]) =>
  reach([group], all, (from, to) => to.depends_on.includes(from.id));
