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

/** Why the person's role will not do, or null. For display: the server decides. */
export function lacking({ role }: Case, needed: MemberRole): string | null {
  if (RANKS.indexOf(role) >= RANKS.indexOf(needed)) return null;
  if (needed === "viewer") return "An assessor sees accepted content only.";
  return `This needs the ${needed} role; yours is ${role}.`;
}
