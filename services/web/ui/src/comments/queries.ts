import { answer, api, type Schemas } from "../api/client";
import { CASE, caseKey, everyPage, inCase, read } from "../api/queries";

export type Thread = Schemas["ListedThread"];

interface Filter {
  subject_id?: string;
  group_id?: string;
  state?: Thread["state"];
}

export const threadsKey = (caseId: string) => [...caseKey(caseId), "threads"];

export const threadsQuery = (caseId: string, filter: Filter) =>
  read([...threadsKey(caseId), filter], () =>
    everyPage((paging) =>
      answer(
        api.GET(`${CASE}/comments`, {
          params: { ...inCase(caseId), query: { ...filter, ...paging } },
        }),
      ),
    ),
  );

export const inThread = (caseId: string, threadId: string) => ({
  path: { case_id: caseId, comment_id: threadId },
});
