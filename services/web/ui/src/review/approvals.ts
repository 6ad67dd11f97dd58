import type { Approval } from "../api/types";

export const APPROVALS: Record<Approval, { label: string; hint: string }> = {
  "atomic-commit-approval": {
    label: "I approve these changes",
    hint: "They become the next accepted version together, in your name.",
  },
  "accept-new-problems": {
    label: "I accept the new problems",
    hint: "The result has problems that the accepted case does not.",
  },
  "accept-lifted-doubt": {
    label: "I accept that these doubts are lifted",
    hint: "They no longer count against the case. The history and the report name them.",
  },
};
