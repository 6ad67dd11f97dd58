import type { Item } from "./queries";

/** What a webhook can be told of. A mention is one person's, so it comes as a thread or a reply. */
export const WEBHOOK_KINDS = {
  "group-ready": "A group is submitted",
  "changes-requested": "Changes are asked for",
  "group-rejected": "A group is rejected",
  "group-promoted": "A group is promoted",
  "group-reverted": "A group is undone by a revert",
  "new-thread": "A thread starts",
  reply: "Someone replies",
  "status-worse": "A status gets worse",
  "evidence-expiring": "Evidence is about to expire",
  "verdict-against": "An assessor rejects a claim, or sets conditions",
  "verdicts-lapsed": "Verdicts lapse",
  "signed-off": "A baseline is signed off",
  "nonconformity-raised": "A nonconformity is raised",
  "nonconformity-assigned": "A nonconformity is assigned",
  "nonconformity-answered": "A nonconformity is answered",
  "nonconformity-overdue": "A nonconformity is overdue",
  "nonconformity-closed": "A nonconformity is closed",
} satisfies Record<Exclude<Item["kind"], "mention" | "sign-in-due">, string>;
