import { queryOptions } from "@tanstack/react-query";

import { refresh } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { paged } from "../api/queries";

export type Item = Schemas["InboxItem"];

const KEY = ["inbox"];
// It spans all cases, and a stream for each would use up the browser's connections.
export const LIVE = { staleTime: 0, refetchInterval: 5_000 };

const pageOf = (query: { unread?: boolean; limit: number; cursor?: string }) =>
  answer(api.GET("/api/v1/inbox", { params: { query } }));

/** The latest unread items, and how many there are. */
export const unreadQuery = queryOptions({
  queryKey: [...KEY, "latest unread"],
  queryFn: () => pageOf({ unread: true, limit: 5 }),
});

export const itemsQuery = (unread: boolean) =>
  paged([...KEY, "pages", unread], ({ cursor }) => pageOf({ unread, cursor, limit: 50 }));

export async function markRead(item: Item) {
  const params = { path: { item_id: item.id } };
  await answer(api.POST("/api/v1/inbox/{item_id}/read", { params }));
  await refresh({ queryKey: KEY });
}

/** What has arrived since `newest` was shown stays unread. */
export async function markAllRead(newest: Item) {
  await answer(api.POST("/api/v1/inbox/read", { body: { up_to: newest.id } }));
  await refresh({ queryKey: KEY });
}
