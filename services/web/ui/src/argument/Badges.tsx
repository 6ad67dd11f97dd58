import { Bot, FileClock, Minus, Pencil, Plus, Sparkles, UserRound, Workflow } from "lucide-react";

import type { Group, Mark, Role } from "../api/types";
import { MARKS, ROLES, SOURCES, STATES } from "./words";

const MARK_ICONS = { added: Plus, changed: Pencil, removed: Minus };

export function MarkBadge({ mark, compact }: { mark: Mark | null; compact?: boolean }) {
  if (!mark) return null;
  const Icon = MARK_ICONS[mark];
  return (
    <span className={`badge ${mark} ${compact ? "compact" : ""}`} title={MARKS[mark]}>
      <Icon />
      <span className={compact ? "unseen" : undefined}>{MARKS[mark]}</span>
    </span>
  );
}

export function StateBadge({ state }: { state: Group["state"] }) {
  return <span className={`badge ${state}`}>{STATES[state]}</span>;
}

const SOURCE_ICONS = {
  human: UserRound,
  mcp: Bot,
  sccg_review: Sparkles,
  legacy_proposal: FileClock,
  automation: Workflow,
};

export function Author({ of }: { of: Pick<Group, "source" | "author" | "agent"> }) {
  const Icon = SOURCE_ICONS[of.source];
  const tool = of.agent ? `${SOURCES[of.source]} ${of.agent}` : SOURCES[of.source];
  return (
    <span className="author">
      <Icon /> {of.source === "human" ? of.author : `${tool}, for ${of.author}`}
    </span>
  );
}

const ELLIPSE = "M1 7a9 5.5 0 0 0 18 0a9 5.5 0 0 0-18 0";
const SHAPES: Record<Role, string> = {
  goal: "M2 2h16v10H2z",
  strategy: "M5 2h14l-4 10H1z",
  solution: "M4 7a6 6 0 0 0 12 0a6 6 0 0 0-12 0",
  context: "M6 2h8a5 5 0 0 1 0 10H6a5 5 0 0 1 0-10",
  assumption: `${ELLIPSE}M8 9.5l2-5l2 5M8.7 8h2.6`,
  justification: `${ELLIPSE}M11 4.5V8a1.4 1.4 0 0 1-2.8 0`,
  module: "M2 4h16v9H2zM2 4V1h7v3",
  other: "M2 5V2h4M14 2h4v3M18 9v3h-4M6 12H2V9",
};

/** The role's GSN shape. Beside the role's own name it is `decorative`. */
export function RoleIcon({ role, decorative }: { role: Role; decorative?: boolean }) {
  return (
    <svg
      className="role-icon"
      viewBox="0 0 20 14"
      role="img"
      aria-label={ROLES[role]}
      aria-hidden={decorative}
    >
      <path d={SHAPES[role]} />
    </svg>
  );
}
