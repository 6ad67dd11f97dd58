/** Changes that happen once, however many answers are lost on the way back. */
import { refusedWith } from "./client";

const PAUSES_MS = [300, 1_000, 3_000];

/** randomUUID is missing from a page served over plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

type Request<T> = () => Promise<T>;

/** The requests that may or may not have been carried out. */
const unanswered = new Map<string, Request<unknown>>();

/**
 * `prepare` makes a request that carries the key. Until the server has answered it, doing the same
 * `what` again sends that very request, and so the server can tell that it is a repeat.
 */
export async function once<T>(
  what: unknown,
  prepare: (idempotency_key: string) => Request<T> | Promise<Request<T>>,
): Promise<T> {
  const name = JSON.stringify(what);
  const request = (unanswered.get(name) as Request<T> | undefined) ?? (await prepare(newKey()));
  unanswered.set(name, request);
  for (let tries = 0; ; tries++) {
    try {
      const result = await request();
      unanswered.delete(name);
      return result;
    } catch (error) {
      if (!refusedWith(error, "unavailable")) {
        // These are said before the server looks for an earlier try.
        const early = refusedWith(error, "rate-limited") || refusedWith(error, "unauthenticated");
        if (!early) unanswered.delete(name);
        throw error;
      }
      if (tries === PAUSES_MS.length) throw new Unanswered();
      await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[tries]));
    }
  }
}

class Unanswered extends Error {
  constructor() {
    super(
      "The server did not answer, so this may or may not have been saved. " +
        "Send it again as it is: it will not be done twice.",
    );
  }
}
