/** A metric over time, against the threshold that each value was judged by. */
import type { Schemas } from "../api/client";

type Issue = Pick<Schemas["Issue"], "criterion" | "metric">;

const PARTS = /^json:\s*(.*?)\s*(?:[<>]=?|[=!]=)\s*([-\d.][-+\d.eE]*)$/;

/** Oldest first, and only since the criterion last named another number in the file. */
export function pointsOf<I extends Issue>(latestFirst: I[]) {
  const points = [];
  let pointer: string | undefined;
  for (const issue of latestFirst) {
    const [, named, limit] = PARTS.exec(issue.criterion) ?? [];
    pointer ??= named;
    if (named === undefined || named !== pointer) break;
    const [value, threshold] = [Number(issue.metric || NaN), Number(limit)];
    if (Number.isFinite(value - threshold)) {
      points.unshift({ issue, value, threshold });
    }
  }
  return points;
}

/** Maps these numbers onto a span. If they are all one, to its middle. */
export function scale(numbers: number[], from: number, to: number) {
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  return (number: number) =>
    from + (to - from) * (most === least ? 0.5 : (number - least) / (most - least));
}
