import { queryOptions } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";

export type Guideline = Schemas["Guideline"];

/** It changes only when the server restarts, and fits in one page. */
export const catalogueQuery = queryOptions({
  queryKey: ["guidelines"],
  queryFn: () => answer(api.GET("/api/v1/guidelines", { params: { query: { limit: 1000 } } })),
  staleTime: Infinity,
});

/** By the letters that a guideline's id starts with. */
export const SUBJECTS = {
  CL: "Claims",
  AR: "Argument structure",
  EV: "Evidence",
  SU: "Sufficiency and uncertainty",
  LF: "Logical fallacies",
  RD: "Rhetoric",
};
