import { answer, api, type Schemas } from "../api/client";
import { CASE, caseKey, everyPage, inCase, paged, read } from "../api/queries";
import type { operations } from "../api/schema";
import type { Lens } from "../api/types";

export type Register = Schemas["RegisterView"];
export type Row = Schemas["RowView"];
export type Coverage = Row["coverage"];
export type Pattern = Schemas["PatternView"];
type Sifting = NonNullable<operations["list_rows"]["parameters"]["query"]>;

export const registersQuery = ({ caseId, view }: Lens) =>
  read([...caseKey(caseId), "registers", view], () =>
    everyPage((paging) =>
      answer(
        api.GET(`${CASE}/registers`, { params: { ...inCase(caseId), query: { view, ...paging } } }),
      ),
    ),
  );

export const rowsQuery = (caseId: string, name: string, sifting: Sifting) =>
  paged([...caseKey(caseId), "rows", name, sifting], (paging) =>
    answer(
      api.GET(`${CASE}/registers/{name}/rows`, {
        params: { path: { case_id: caseId, name }, query: { ...sifting, ...paging } },
      }),
    ),
  );

export const patternsQuery = ({ caseId, view }: Lens) =>
  read([...caseKey(caseId), "patterns", view], () =>
    everyPage((paging) =>
      answer(
        api.GET(`${CASE}/patterns`, { params: { ...inCase(caseId), query: { view, ...paging } } }),
      ),
    ),
  );

export const builtInQuery = read(["built-in patterns"], () =>
  everyPage((query) => answer(api.GET("/api/v1/patterns", { params: { query } }))),
);

export const registerAddress = (caseId: string, query: Record<string, string>) =>
  `/cases/${caseId}/registers?${new URLSearchParams(query)}`;
