import { answer, api, type Schemas } from "../api/client";
import type { News } from "../api/news";
import { CASE, caseKey, everyPage, inCase, paged, read, type Paging } from "../api/queries";

export type Thread = Schemas["ListedThread"];

interface Filter {
  subject_id?: string;
  group_id?: string;
  state?: Thread["state"];
  involving_me?: boolean;
  unread?: boolean;
  nonconformity?: boolean;
}

export const threadsKey = (caseId: string) => [...caseKey(caseId), "threads"];

// A thread says whether its subject has been reworded since.
const WITH_STANDING: News[] = ["comment", "revision"];
const AT_ONCE = 50;

const pageOf = (caseId: string, filter: Filter) => (paging: Paging) =>
  answer(
    api.GET(`${CASE}/comments`, { params: { ...inCase(caseId), query: { ...filter, ...paging } } }),
  );

/** All those on one subject, or near one group. */
export const threadsQuery = (caseId: string, filter: Filter) =>
  read([...threadsKey(caseId), filter], () => everyPage(pageOf(caseId, filter)), WITH_STANDING);

export const threadPagesQuery = (caseId: string, filter: Filter) =>
  paged(
    [...threadsKey(caseId), "pages", filter],
    ({ cursor }) => pageOf(caseId, filter)({ cursor, limit: AT_ONCE }),
    WITH_STANDING,
  );

export const threadQuery = (caseId: string, id: string) =>
  read(
    [...threadsKey(caseId), "one", id],
    () => answer(api.GET(`${CASE}/comments/{comment_id}`, { params: inThread(caseId, id) })),
    WITH_STANDING,
  );

/** The subject of each open thread, which no revision changes. */
export const openSubjectsQuery = (caseId: string) =>
  read(
    [...threadsKey(caseId), "open subjects"],
    async () => (await everyPage(pageOf(caseId, { state: "open" }))).map((each) => each.subject_id),
    ["comment"],
  );

export const unreadCountQuery = (caseId: string) =>
  read(
    [...threadsKey(caseId), "unread count"],
    async () => (await pageOf(caseId, { unread: true })({ limit: 1 })).total,
    ["comment"],
  );

export const inThread = (caseId: string, threadId: string) => ({
  path: { case_id: caseId, comment_id: threadId },
});
