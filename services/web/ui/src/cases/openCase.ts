import { createContext, use } from "react";

import type { Schemas } from "../api/client";
import type { Case, Group } from "../api/types";

export type Target = "working" | "accepted";

export interface OpenCase {
  kase: Case;
  /** The groups that are neither promoted nor rejected. None for an assessor. */
  groups: Group[];
  /** Those of them whose operations are in the working view. */
  applied: Group[];
  draftError: Schemas["DraftError"] | null;
  /** How often statuses have moved with no new revision: by a clearance, or an expiry. */
  rejudgings: number;
  /** Where edits go. It lasts while the person moves between the case's pages. */
  target: Target;
  setTarget: (target: Target) => void;
}

export const OpenCaseContext = createContext<OpenCase | null>(null);

export function useOpenCase(): OpenCase {
  const open = use(OpenCaseContext);
  if (!open) throw new Error("No case is open.");
  return open;
}

export const isActive = (group: Group) => group.state === "building" || group.state === "ready";
export const isApplied = (group: Group) => isActive(group) && group.operation_count > 0;
