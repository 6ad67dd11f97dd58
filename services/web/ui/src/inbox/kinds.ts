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
} satisfies Record<Exclude<Item["kind"], "mention">, string>;
