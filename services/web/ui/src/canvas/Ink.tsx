import { memo } from "react";

import type { Box } from "./scene";

/** Paints what the server drew. */
export const Ink = memo(function Ink({ figures, captions }: Pick<Box, "figures" | "captions">) {
  return (
    <>
      {figures.map(({ style, path }, at) => (
        <path key={at} className={`gsn-${style}`} d={path} />
      ))}
      {captions.map(({ style, text, x, y, anchor }, at) => (
        <text key={at} className={`gsn-${style}`} x={x} y={y} textAnchor={anchor}>
          {text}
        </text>
      ))}
    </>
  );
});
