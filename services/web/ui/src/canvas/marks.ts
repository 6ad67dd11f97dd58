/** The words for what the draft did to a box or an arrow, and for who did it. */
import type { Group } from "../api/types";
import { counted, listed, MARKS, SOURCES } from "../argument/words";
import { causesOf, type Suspects } from "../impact/suspects";
import { inWords, isArgued } from "../status/words";
import type { Arrow, Box } from "./scene";

export const SIGNS = { added: "+", changed: "~", removed: "−" };

export function groupsOf(item: Box | Arrow, groups: readonly Group[]): Group[] {
  return item.change ? groups.filter((group) => item.groups.includes(group.id)) : [];
}

function maker({ source, author, agent }: Group): string {
  return source === "human" ? author : [SOURCES[source], agent].filter(Boolean).join(" ");
}

/** For a tag, which has little room and an icon to say that it is no person. */
export const briefly = ({ source, author, agent }: Group) =>
  source === "human" ? author : (agent ?? SOURCES[source]);

export function makers(item: Box | Arrow, groups: readonly Group[], name = maker): string {
  return listed([...new Set(groupsOf(item, groups).map(name))], 2);
}

export function changeOf(item: Box | Arrow, groups: readonly Group[]): string {
  return item.change ? [MARKS[item.change], makers(item, groups)].filter(Boolean).join(" by ") : "";
}

export function findingsOf({ problems, advisories }: Box): string {
  const parts = [
    problems && counted(problems, "problem"),
    advisories && counted(advisories, "advisory", "advisories"),
  ];
  return parts.filter(Boolean).join(", ");
}

/** The server's label says already that something is defeated. */
function statusOf(item: Box | Arrow): string {
  const unremarkable = item.status === "supported" && !("role" in item && isArgued(item.role));
  const told = !unremarkable && item.status !== "defeated" && item.change !== "removed";
  return told ? `Status: ${inWords(item.status)}` : "";
}

/** The accessible name. */
export function spoken(item: Box | Arrow, groups: readonly Group[], suspects?: Suspects): string {
  const change = changeOf(item, groups);
  if (!("role" in item)) {
    return [`Link: ${item.label}`, change, statusOf(item)].filter(Boolean).join(". ");
  }
  const suspect = suspects?.get(item.id);
  const parts = [
    item.text.slice(0, 300).replace(/\.$/, ""),
    change,
    statusOf(item),
    suspect && `Suspect: ${causesOf(suspect)}`,
    findingsOf(item),
    item.hidden_children && `${counted(item.hidden_children, "child", "children")} hidden`,
    item.hidden_parents && `${counted(item.hidden_parents, "parent")} hidden`,
  ];
  return `${item.label}: ${parts.filter(Boolean).join(". ")}`;
}
