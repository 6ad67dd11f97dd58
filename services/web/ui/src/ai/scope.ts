/** What is to be reviewed. It lives in the preview's address. */
import type { Schemas } from "../api/client";

export type Scope = Schemas["PreviewReviewRequest"];

export function previewAddress(caseId: string, { elements, subtree, retry }: Scope): string {
  const query = new URLSearchParams(elements?.map((id) => ["only", id]));
  if (subtree) query.set("subtree", subtree);
  if (retry) query.set("retry", retry);
  return `/cases/${caseId}/ai-review/new?${query.toString()}`;
}

export function scopeIn(query: URLSearchParams): Scope {
  const [elements, subtree] = [query.getAll("only"), query.get("subtree")];
  const retry = query.get("retry");
  if (retry) return { retry };
  if (elements.length) return { elements };
  return subtree ? { subtree } : { changed: true };
}
