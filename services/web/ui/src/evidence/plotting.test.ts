import { expect, test } from "vitest";

import { pointsOf, scale } from "./plotting";

const issue = (criterion: string, metric: string) => ({ criterion, metric });

test("each value keeps its own threshold, and another number's are left out", () => {
  const points = pointsOf([
    issue("json:/recall >= 0.97", "0.98"),
    issue("json:/recall >= 0.97", ""),
    issue("json:/recall>9e-1", "0"),
    issue("json:/precision >= 0.5", "0.7"),
    issue("json:/recall >= 0.97", "0.99"),
  ]);
  expect(points.map(({ value, threshold }) => [value, threshold])).toEqual([
    [0, 0.9],
    [0.98, 0.97],
  ]);
  expect(pointsOf([issue("junit:*", ""), issue("json:/recall >= 0.97", "1")])).toEqual([]);
});

test("one value alone lies in the middle", () => {
  expect([scale([3, 3], 0, 10)(3), scale([1, 3], 10, 0)(3)]).toEqual([5, 0]);
});
