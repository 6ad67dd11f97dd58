import type { Case, MemberRole } from "../api/types";

/** In rising order. */
export const MEMBER_ROLES: Record<MemberRole, string> = {
  assessor: "Assessor",
  viewer: "Viewer",
  author: "Author",
  approver: "Approver",
  admin: "Admin",
};
const RANKS = Object.keys(MEMBER_ROLES);

export const ARCHIVED = "This case is archived.";

/**
 * Why the person cannot do what needs that role, or null. For display: the server decides.
 * An admin still says who may see an archived case.
 */
export function lacking({ role, archived }: Case, needed: MemberRole): string | null {
  if (archived && (needed === "author" || needed === "approver")) return ARCHIVED;
  if (RANKS.indexOf(role) >= RANKS.indexOf(needed)) return null;
  if (needed === "viewer") return "An assessor sees accepted content only.";
  return `This needs the ${needed} role; yours is ${role}.`;
}
