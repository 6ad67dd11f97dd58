/** What is to be reviewed. It lives in the preview's address. */
import type { Schemas } from "../api/client";

export type Scope = Schemas["PreviewReviewRequest"];

/** With neither, all that the draft changed. */
export function previewAddress(caseId: string, of: { only?: string; subtree?: string } = {}) {
  return `/cases/${caseId}/ai-review/new?${new URLSearchParams(of).toString()}`;
}

export function scopeIn(query: URLSearchParams): Scope {
  const [only, subtree] = [query.get("only"), query.get("subtree")];
  if (only) return { elements: [only] };
  return subtree ? { subtree } : { changed: true };
}
