import createClient from "openapi-fetch";

import type { components, paths } from "./schema";

export type Schemas = components["schemas"];
export type Problem = Schemas["Problem"];

/** The server's problem document, thrown. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

export function refusedWith(error: unknown, code: Problem["code"]): error is Refusal {
  return error instanceof Refusal && error.problem.code === code;
}

/** Anything but a problem document came from a proxy or the network, not from Casewright. */
export function refusalOf(body: unknown): Refusal {
  if (typeof body === "object" && body !== null && "next_action" in body) {
    return new Refusal(body as Problem);
  }
  return new Refusal({
    type: "about:blank",
    title: "Unavailable",
    status: 503,
    code: "unavailable",
    detail: "The server did not answer.",
    next_action: "Check your connection and try again.",
  });
}

export const api = createClient<paths>();
api.use({ onError: ({ request }) => (request.signal.aborted ? undefined : refusalOf(null)) });

/** The body of a successful call: `await answer(api.GET("/api/v1/me"))`. Throws a Refusal. */
export async function answer<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call;
  if (!response.ok) throw refusalOf(error);
  return data as T;
}
